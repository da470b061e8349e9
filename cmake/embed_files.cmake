# Writes a C file that holds the API's description and the web page.
# Run as: cmake -DROOT=... -DFILES=a,b -DOUTPUT=... -P embed_files.cmake

string(REPLACE "," ";" paths "${FILES}")
set(definitions "")
set(entries "")
set(index 0)
foreach(path IN LISTS paths)
  file(READ "${ROOT}/${path}" bytes HEX)
  file(SHA256 "${ROOT}/${path}" digest)
  string(SUBSTRING "${digest}" 0 16 digest)
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
  string(APPEND definitions "static const char file${index}[] = \"${bytes}\";\n")
  string(APPEND entries "\t{\"${path}\", \"\\\"${digest}\\\"\", {file${index}, sizeof(file${index}) - 1}},\n")
  math(EXPR index "${index} + 1")
endforeach()
file(WRITE "${OUTPUT}"
     "#include \"daemon/api/files.h\"\n${definitions}const struct embedded_file embedded_files[] = {\n${entries}\t{0},\n};\n")
