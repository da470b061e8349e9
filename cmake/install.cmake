# The shared library, and what `cmake --install` puts where.

add_library(librdmalog SHARED lib/rdmalog.c)
set_target_properties(librdmalog PROPERTIES OUTPUT_NAME rdmalog VERSION ${PROJECT_VERSION} SOVERSION 0)
target_include_directories(librdmalog PUBLIC include)
target_link_libraries(librdmalog PRIVATE catalog)

include(GNUInstallDirs)
install(TARGETS rdmalog rdmalogd librdmalog)
install(DIRECTORY include/ TYPE INCLUDE)
