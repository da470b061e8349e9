# Turns one --help text into man(7): a page's first sections, or with -v command=NAME a subsection.

# A term ends at two spaces, or else before the first word that is no option or PLACEHOLDER.
function print_item(line,    end, words, count, i) {
	end = index(line, "  ")
	if (!end) {
		count = split(line, words, " ")
		end = length(words[1]) + 1
		for (i = 2; i <= count && words[i] ~ /^(-|\[|[A-Z][^a-z]*$)/; i++)
			end += length(words[i]) + 1
	}
	print ".TP\n" styled(substr(line, 1, end - 1))
	if (end < length(line))
		print escape(trim(substr(line, end)))
	state = "item"
}

NR == 1 {
	print (command ? ".SS \"" escape(command) "\"" : ".SH SYNOPSIS")
	sub(/^Usage:/, "      ")
	state = "usage"
}

state == "usage" && /^   +[^ ]/ {
	print styled(trim($0)) "\n.br"
	next
}

state == "usage" {
	if (!command)
		print ".SH DESCRIPTION"
	state = ""
}

/^$/ {
	state = ""
	next
}

/^  [^ ]/ || /^ +--?[a-z][-a-z]*(\[?=[^ ]*| [A-Z][^ ]*)?(  |$)/ {
	print_item(trim($0))
	next
}

/^ / {
	print escape(trim($0))
	next
}

{
	if (state != "prose")
		print ".PP"
	print escape($0)
	state = "prose"
}
