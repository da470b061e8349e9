#include "sources/libarchive.h"

#include <dlfcn.h>
#include <pthread.h>
#include <stdbool.h>

#define SONAME "libarchive.so.13"

struct libarchive libarchive;
static bool is_loaded;

static void load(void)
{
	void *library = dlopen(SONAME, RTLD_NOW);
#define FIND(name) &&(libarchive.name = dlsym(library, "archive_" #name))
	is_loaded = library LIBARCHIVE_FUNCTIONS(FIND);
}

int libarchive_load(const char *needed_by, struct error *error)
{
	static pthread_once_t once = PTHREAD_ONCE_INIT;
	(void)pthread_once(&once, load);
	return is_loaded
		       ? 0
		       : error_set(error,
				   "%s: unpacking it needs libarchive 3.3.3 or later (" SONAME ")",
				   needed_by);
}
