# rdmalogd.

add_layer(daemon USES catalog sources LIBRARIES PkgConfig::SQLITE PkgConfig::MICROHTTPD PkgConfig::GNUTLS)
add_executable(rdmalogd daemon/main.c)
target_link_libraries(rdmalogd PRIVATE daemon)
