/* What a dead kernel leaves behind, and whether that is passed on. */
#include "cli/doctor/checks.h"

#include "sources/crash_files.h"

#define SEND_UNIT "rdmalog-send-dumps.service"

struct diagnosis check_kdump(struct node *node)
{
	int64_t loaded = node_read_number(node, "/sys/kernel/kexec_crash_loaded");
	int64_t reserved = node_read_number(node, "/sys/kernel/kexec_crash_size");
	if (loaded > 0)
		return DIAGNOSIS(HEALTH_OK, NULL, "A capture kernel is loaded.");
	if (node_read_number(node, "/sys/kernel/fadump_registered") > 0 ||
	    node_read_number(node, "/sys/kernel/fadump/registered") > 0)
		return DIAGNOSIS(HEALTH_OK, NULL, "Firmware-assisted dump is registered.");
	if (loaded < 0)
		return DIAGNOSIS(HEALTH_UNKNOWN, NULL,
				 "/sys/kernel/kexec_crash_loaded is not readable.");
	if (reserved > 0)
		return DIAGNOSIS(
			HEALTH_FAULT,
			"Run 'systemctl enable --now kdump' (Debian: kdump-tools), and read "
			"its status if that fails.",
			"Memory is reserved, but no capture kernel is loaded.");
	return DIAGNOSIS(HEALTH_OFF,
			 "Install kexec-tools (Debian: kdump-tools), add crashkernel=512M to the "
			 "kernel's arguments, and reboot.",
			 "No capture kernel is loaded.");
}

struct diagnosis check_pstore(struct node *node)
{
	const char *backend = node_read(node, "/sys/module/pstore/parameters/backend");
	if (!backend)
		return DIAGNOSIS(HEALTH_UNKNOWN, NULL,
				 "/sys/module/pstore/parameters/backend is not readable.");
	if (!backend[0] || streq(backend, "(null)"))
		return DIAGNOSIS(
			HEALTH_OFF,
			"On UEFI, add efi_pstore.pstore_disable=0 to the kernel's arguments.",
			"It has no backend.");
	const char *first =
		node_read(node, "/sys/module/kernel/parameters/crash_kexec_post_notifiers");
	first = first ? first : node_boot_argument(node, "crash_kexec_post_notifiers");
	if (check_kdump(node).health == HEALTH_OK && !streq(first, "") && !setting_is_on(first))
		return DIAGNOSIS(HEALTH_OFF,
				 "To have both, add crash_kexec_post_notifiers to the kernel's "
				 "arguments, which makes kdump a little less reliable.",
				 "Its backend is %s, but kdump starts before it is written.",
				 backend);
	return DIAGNOSIS(HEALTH_OK, NULL, "A panic's last lines are saved by %s.", backend);
}

/* As EL ("nfs host:/path"), Debian (NFS="host:/path") and SUSE (a URL) write it. */
static const char *find_remote_target(struct node *node, const char *path)
{
	for (struct span rest = span_of(node_read(node, path)); rest.len;) {
		struct span line = span_trim(span_take_until(&rest, '\n'));
		bool by_url = span_take(&line, "KDUMP_SAVEDIR=");
		if (!by_url && !span_take(&line, "nfs ") && !span_take(&line, "ssh ") &&
		    !span_take(&line, "NFS=") && !span_take(&line, "SSH="))
			continue;
		(void)span_take(&line, "\"");
		struct span target = span_trim(span_take_until(&line, '"'));
		if (by_url ? span_find(target, "://") && !span_starts(target, "file:") : target.len)
			return arena_copy(&node->arena, target);
	}
	return NULL;
}

struct diagnosis check_dump_delivery(struct node *node)
{
	if (node_has_enabled(node, SEND_UNIT))
		return DIAGNOSIS(HEALTH_OK, NULL, SEND_UNIT " sends the logs after a reboot.");
	const char *target = find_remote_target(node, "/etc/kdump.conf");
	target = target ? target : find_remote_target(node, "/etc/default/kdump-tools");
	target = target ? target : find_remote_target(node, "/etc/sysconfig/kdump");
	if (target && check_kdump(node).health >= HEALTH_UNKNOWN)
		return DIAGNOSIS(HEALTH_UNKNOWN, NULL,
				 "kdump writes to %s. That arrives if rdmalogd watches the folder.",
				 target);
	if (node_runs(node, "rdmalogd") == PRESENT)
		return DIAGNOSIS(HEALTH_UNKNOWN, NULL,
				 "rdmalogd runs here. Dumps arrive if it watches " KDUMP_FOLDER
				 ".");
	return DIAGNOSIS(HEALTH_OFF,
			 "Set up " SEND_UNIT " from " SENDERS_FOLDER ", or let kdump write to a "
			 "folder that rdmalogd watches.",
			 "What kdump and pstore save stays on this node.");
}
