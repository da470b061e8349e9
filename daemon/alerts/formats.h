/* An alert as each kind of receiver takes it. */
#pragma once

#include "daemon/alerts/settings.h"

/* `alert` is from compose.h. The caller frees the JSON text. NULL when out of memory. */
char *format_alert(enum alert_format format, const json_t *alert);
