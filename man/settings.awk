# Turns a commented configuration file into man(7). Its paragraphs are "## Heading", or comments
# followed by the settings that they describe, if any.

function print_paragraph() {
	if (settings)
		print ".TP\n" settings
	else if (text)
		print ".PP"
	printf "%s", text
	settings = text = ""
}

BEGIN {
	print ".SH DESCRIPTION"
}

/^## / {
	print ".SH \"" toupper(substr($0, 4)) "\""
	next
}

/^#?$/ {
	print_paragraph()
	next
}

/^#   / {
	text = text ".RS\n" escape(trim(substr($0, 2))) "\n.RE\n"
	next
}

/^# / {
	text = text escape(substr($0, 3)) "\n"
	next
}

{
	colon = index($0, ":")
	settings = settings (settings ? "\n.TQ\n" : "") "\\fB" escape(substr($0, 1, colon)) "\\fR" escape(substr($0, colon + 1))
}

END {
	print_paragraph()
}
