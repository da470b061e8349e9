/* Reads a large file where it lies in the page cache: copying it out would take a fifth of a scan.
 */
#pragma once

#include "sources/file.h"

/*
 * Gives the handler the file from its start, and leaves `fd` after what it gave. Returns 0 where
 * that was nothing, or -EIO. This takes over SIGBUS, so that what is truncated meanwhile reads as
 * NULs.
 */
int mapped_read(int fd, const struct file_handler *handler);
