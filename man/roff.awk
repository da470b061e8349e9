# What the converters to man(7) share.

function trim(text) {
	sub(/^ +/, "", text)
	sub(/ +$/, "", text)
	return text
}

# Hyphens and quotes stay ASCII, so that what is copied from the page can be run.
function escape(text,    result, i, c) {
	for (i = 1; i <= length(text); i++) {
		c = substr(text, i, 1)
		result = result (c == "\\" ? "\\e" : c == "-" ? "\\-" : c == "'" ? "\\(aq" : c)
	}
	return result ~ /^\./ ? "\\&" result : result
}

# What is typed as it stands is bold, and PLACEHOLDERS are italic.
function styled(text,    result, word) {
	while (match(text, /[A-Z][A-Z_]*|[-a-z0-9]+/)) {
		word = substr(text, RSTART, RLENGTH)
		result = result escape(substr(text, 1, RSTART - 1)) (word ~ /^[A-Z]/ ? "\\fI" : "\\fB") escape(word) "\\fR"
		text = substr(text, RSTART + RLENGTH)
	}
	return result escape(text)
}
