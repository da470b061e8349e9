#include <errno.h>
#include <stdio.h>

#include "cli/commands.h"
#include "util/escape.h"

int dispatch(const struct command *commands, const char *parent, int argc, char **argv)
{
	for (; commands->name; commands++)
		if (streq(commands->name, argv[1]))
			return commands->run(argc - 1, argv + 1);
	if (!streq(parent, "rdmalog") || !strpbrk(argv[1], "./"))
		print_diagnostic("unknown command '%s'; '%s --help' lists them", argv[1], parent);
	else
		print_diagnostic("unknown command '%s'; to read a file, use 'rdmalog scan %s'",
				 argv[1], argv[1]);
	return EXIT_ERROR;
}

int main(int argc, char **argv)
{
	static const struct command commands[] = {
		{"scan", command_scan}, {"journal", command_journal}, {"issues", command_issues},
		{"send", command_send}, {"doctor", command_doctor},   {0},
	};
	int status = argc < 2 || argv[1][0] == '-' ? command_local(argc, argv)
						   : dispatch(commands, "rdmalog", argc, argv);
	if (fflush(stdout) != 0 || ferror(stdout)) {
		print_diagnostic("cannot write the output: %s", strerror(errno));
		return EXIT_ERROR;
	}
	return status;
}
