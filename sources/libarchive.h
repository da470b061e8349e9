/* libarchive, loaded on first use: linking it would add a third to the start of every scan. */
#pragma once

#include <archive.h>
#include <archive_entry.h>

#include "util/error.h"

/* clang-format off */
#define LIBARCHIVE_FUNCTIONS(F) \
	F(entry_filetype) F(entry_hardlink) F(entry_mtime) F(entry_pathname) \
	F(error_string) F(format) F(set_error) \
	F(read_data) F(read_free) F(read_new) F(read_next_header) F(read_open) \
	F(read_support_filter_bzip2) F(read_support_filter_gzip) F(read_support_filter_lz4) \
	F(read_support_filter_xz) F(read_support_filter_zstd) \
	F(read_support_format_empty) F(read_support_format_raw) F(read_support_format_tar) \
	F(read_support_format_zip_streamable)
/* clang-format on */

#define LIBARCHIVE_MEMBER(name) __typeof__(archive_##name) *(name);

/* Usable once libarchive_load() has succeeded. */
extern struct libarchive {
	LIBARCHIVE_FUNCTIONS(LIBARCHIVE_MEMBER)
} libarchive;

/* `needed_by` names the file, for the error. */
int libarchive_load(const char *needed_by, struct error *error);
