#include "sources/mapped.h"

#include <signal.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "util/array.h"

enum {
	WINDOW_BYTES = 8 * 1024 * 1024
};

static _Thread_local struct span window;
static _Thread_local volatile sig_atomic_t has_failed;

static void on_bus_error(int number, siginfo_t *info, void *context)
{
	has_failed = span_holds(window, info->si_addr) &&
		     mmap((void *)window.ptr, window.len, PROT_READ,
			  MAP_FIXED | MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) != MAP_FAILED;
	if (!has_failed)
		(void)signal(SIGBUS, SIG_DFL);
}

int mapped_read(int fd, const struct file_handler *handler)
{
	struct stat status;
	off_t done = 0;
	if (fstat(fd, &status) < 0 ||
	    sigaction(SIGBUS,
		      &(struct sigaction){.sa_sigaction = on_bus_error, .sa_flags = SA_SIGINFO},
		      NULL) < 0)
		return 0;
	for (has_failed = false; done < status.st_size && !has_failed;) {
		size_t len = (size_t)MIN(status.st_size - done, WINDOW_BYTES);
		char *data = mmap(NULL, len, PROT_READ, MAP_PRIVATE, fd, done);
		if (data == MAP_FAILED)
			break;
		(void)madvise(data, len, MADV_SEQUENTIAL);
		window = (struct span){data, len};
		handler->data(window, handler->userdata);
		window = (struct span){0};
		(void)munmap(data, len);
		done += (off_t)len;
		if (handler->progress)
			handler->progress(len, handler->userdata);
	}
	/* A failure within the file's present size was the disk's or the network's. */
	if (has_failed && (fstat(fd, &status) < 0 || status.st_size >= done))
		return -EIO;
	return done && lseek(fd, done, SEEK_SET) >= 0;
}
