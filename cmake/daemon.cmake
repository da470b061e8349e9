# rdmalogd.

# Of web/, only what a browser loads: not the tools' settings, packages or tests.
file(GLOB_RECURSE served_files CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}" web/*.html web/*.css web/*.js web/*.mjs
     web/*.svg web/*.png web/*.ico web/*.woff2)
list(FILTER served_files EXCLUDE REGEX "/(node_modules/|tests?/|\\.)|\\.(config|test|spec)\\.m?js$")
list(APPEND served_files daemon/api/openapi.yaml)
string(REPLACE ";" "," served_list "${served_files}")
add_custom_command(
  OUTPUT embedded_files.c
  COMMAND "${CMAKE_COMMAND}" "-DROOT=${PROJECT_SOURCE_DIR}" "-DFILES=${served_list}" -DOUTPUT=embedded_files.c
          -P "${PROJECT_SOURCE_DIR}/cmake/embed_files.cmake"
  DEPENDS ${served_files} cmake/embed_files.cmake
  VERBATIM)

pkg_check_modules(DAEMON_CURL REQUIRED IMPORTED_TARGET libcurl>=7.61)
add_layer(daemon USES catalog sources LIBRARIES PkgConfig::SQLITE PkgConfig::MICROHTTPD PkgConfig::GNUTLS
          PkgConfig::DAEMON_CURL SOURCES embedded_files.c)
add_executable(rdmalogd daemon/main.c)
target_link_libraries(rdmalogd PRIVATE daemon)
