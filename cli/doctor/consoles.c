/* The consoles, which alone still speak while the kernel dies. */
#include "cli/doctor/checks.h"

#include <net/if_arp.h>

#include "util/array.h"

#define TARGETS_FOLDER "/sys/kernel/config/netconsole"

static const char netconsole_fix[] =
	"Set up rdmalog-netconsole.service from " SENDERS_FOLDER " on an Ethernet port, such as "
	"the management network's.";

struct target {
	const char *device, *address, *port;
	bool enabled, extended;
};

struct diagnosis check_console_level(struct node *node, bool console_is_used)
{
	static const char fix[] =
		"Run 'dmesg -n 7', and copy 90-rdmalog-console.conf from " SENDERS_FOLDER
		" to /etc/sysctl.d.";
	const char *ignored = node_read(node, "/sys/module/printk/parameters/ignore_loglevel");
	if (ignored ? setting_is_on(ignored) : node_boot_argument(node, "ignore_loglevel") != NULL)
		return DIAGNOSIS(HEALTH_OK, NULL, "ignore_loglevel lets everything through.");
	int level = (int)MIN(node_read_number(node, "/proc/sys/kernel/printk"), INT16_MAX);
	if (level < 0)
		return DIAGNOSIS(HEALTH_UNKNOWN, NULL, "/proc/sys/kernel/printk is not readable.");
	if (level > LEVEL_NEEDED)
		return DIAGNOSIS(HEALTH_OK, NULL, "Level %d lets whole reports through.", level);
	return DIAGNOSIS(console_is_used ? HEALTH_FAULT : HEALTH_OFF, fix,
			 "Level %d keeps %s off the consoles%s.", level,
			 level > LOG_WARNING
				 ? "the stacks of hung tasks"
				 : "WARNINGs and the stacks of LBUGs, lockups and hung tasks",
			 console_is_used ? "" : ", none of which leaves this node");
}

static struct diagnosis check_target(struct node *node, const struct target *target)
{
	const char *device = target->device;
	const char *name =
		node_format(node, "%s port %s over %s", target->address, target->port, device);
	int64_t type = node_read_number(node, node_format(node, "/sys/class/net/%s/type", device));
	const char *state =
		node_read(node, node_format(node, "/sys/class/net/%s/operstate", device));
	if (type == ARPHRD_INFINIBAND)
		return DIAGNOSIS(HEALTH_FAULT, netconsole_fix,
				 "The target is %s, but netconsole cannot run over IPoIB.", name);
	if (!target->enabled)
		return DIAGNOSIS(HEALTH_FAULT, netconsole_fix, "The target %s is not enabled.",
				 name);
	if (type < 0)
		return DIAGNOSIS(HEALTH_UNKNOWN, NULL,
				 "The target is %s, but /sys/class/net has no such device.", name);
	if (type != ARPHRD_ETHER)
		return DIAGNOSIS(HEALTH_FAULT, netconsole_fix,
				 "The target is %s, which is not Ethernet.", name);
	if (span_ends(span_of(state), "down"))
		return DIAGNOSIS(HEALTH_FAULT, "Bring the link up, or choose another port.",
				 "The target is %s, whose link is down.", name);
	return DIAGNOSIS(HEALTH_OK, NULL, "Sends to %s%s.", name,
			 target->extended ? "" : ", in the legacy format, which cuts long lines");
}

static const char *read_attribute(struct node *node, const char *folder, const char *name)
{
	const char *value = node_read(node, node_format(node, "%s%s", folder, name));
	return value ? value : "?";
}

static struct diagnosis check_configfs_target(struct node *node, const char *folder)
{
	const char *enabled = read_attribute(node, folder, "enabled");
	if (streq(enabled, "?"))
		return DIAGNOSIS(HEALTH_UNKNOWN, NULL, "%senabled is not readable.", folder);
	struct target target = {
		.device = read_attribute(node, folder, "dev_name"),
		.address = read_attribute(node, folder, "remote_ip"),
		.port = read_attribute(node, folder, "remote_port"),
		.enabled = setting_is_on(enabled),
		.extended = setting_is_on(read_attribute(node, folder, "extended")),
	};
	return check_target(node, &target);
}

static const char *copy_or(struct node *node, struct span text, const char *otherwise)
{
	return text.len ? arena_copy(&node->arena, text) : otherwise;
}

/* [+][r][PORT]@[ADDRESS]/[DEVICE],[PORT]@ADDRESS/[MAC] */
static struct diagnosis check_parameter_target(struct node *node, struct span text)
{
	(void)span_take(&text, "\"");
	struct target target = {.enabled = true, .extended = span_take(&text, "+")};
	(void)span_take_until(&text, '/');
	target.device = copy_or(node, span_take_until(&text, ','), "eth0");
	target.port = copy_or(node, span_take_until(&text, '@'), "6666");
	target.address = copy_or(node, span_take_until(&text, '/'), "?");
	return check_target(node, &target);
}

/* The kernel does not show the module's parameter, so this is what it was presumably given. */
static const char *find_parameter(struct node *node)
{
	const char *value = node_boot_argument(node, "netconsole.netconsole");
	value = value ? value : node_boot_argument(node, "netconsole");
	struct paths files = node_glob(node, "/etc/modprobe.d/*.conf");
	for (size_t i = 0; !value && i < files.count; i++) {
		for (struct span rest = span_of(node_read(node, files.items[i])); rest.len;) {
			struct span line = span_take_until(&rest, '\n');
			if (!span_is(span_take_token(&line), "options") ||
			    !span_is(span_take_token(&line), "netconsole"))
				continue;
			while (line.len) {
				struct span option = span_take_token(&line);
				if (span_take(&option, "netconsole="))
					value = arena_copy(&node->arena, option);
			}
		}
	}
	return value;
}

static enum presence find_netconsole(struct node *node)
{
	const char *consoles = node_read(node, "/proc/consoles");
	const char *modules = node_read(node, "/proc/modules");
	if (consoles)
		return strstr(consoles, "netcon") ? PRESENT : ABSENT;
	if (node_has(node, "/sys/module/netconsole") || span_find(span_of(modules), "netconsole "))
		return PRESENT;
	return modules ? ABSENT : NOT_KNOWN;
}

struct diagnosis check_netconsole(struct node *node)
{
	struct diagnosis best = DIAGNOSIS(HEALTH_OFF, netconsole_fix, "It is not set up.");
	struct paths folders = node_glob(node, TARGETS_FOLDER "/*/");
	for (size_t i = 0; i < folders.count; i++)
		best = better_diagnosis(best, check_configfs_target(node, folders.items[i]));

	enum presence loaded = find_netconsole(node);
	const char *parameter = find_parameter(node);
	for (struct span rest = span_of(parameter); rest.len;) {
		struct diagnosis found = check_parameter_target(node, span_take_until(&rest, ';'));
		if (found.health != HEALTH_FAULT && loaded == ABSENT)
			found = DIAGNOSIS(HEALTH_FAULT, netconsole_fix,
					  "netconsole=%s is configured, but not running.",
					  parameter);
		else if (found.health == HEALTH_OK && loaded == NOT_KNOWN)
			found = DIAGNOSIS(HEALTH_UNKNOWN, NULL,
					  "netconsole=%s is configured, but nothing shows whether "
					  "it runs.",
					  parameter);
		best = better_diagnosis(best, found);
	}
	if (best.health != HEALTH_OFF || loaded == ABSENT)
		return best;
	return DIAGNOSIS(
		HEALTH_UNKNOWN, NULL, "%s",
		loaded == PRESENT
			? "It is loaded, but neither configfs nor a file names a target, and "
			  "the kernel hides one that was given to modprobe."
			: "Neither /proc/consoles nor /proc/modules is readable.");
}

struct diagnosis check_serial_console(struct node *node)
{
	static const char *const ports[] = {"ttyS", "ttyAMA", "hvc"};
	const char *consoles = node_read(node, "/proc/consoles");
	const char *arguments = node_read(node, "/proc/cmdline");
	if (!consoles && !arguments)
		return DIAGNOSIS(HEALTH_UNKNOWN, NULL,
				 "Neither /proc/consoles nor /proc/cmdline is readable.");
	for (struct span rest = span_of(consoles ? consoles : arguments); rest.len;) {
		struct span word = span_take_token(&rest);
		if (!consoles && !span_take(&word, "console="))
			continue;
		struct span port = span_take_until(&word, ',');
		for (size_t i = 0; i < ARRAY_SIZE(ports); i++)
			if (span_starts(port, ports[i]))
				return DIAGNOSIS(
					HEALTH_UNKNOWN, NULL,
					"The kernel writes to %.*s. Only '--test kernel' can "
					"show whether a console server passes that on.",
					SPAN_ARGS(port));
	}
	return DIAGNOSIS(HEALTH_OFF,
			 "If ConMan logs this node, add the BMC's port to the kernel's arguments, "
			 "such as console=ttyS1,115200.",
			 "The kernel writes to no serial port.");
}
