# Bash completion for rdmalog and rdmalogd. It asks their --help, so it cannot fall behind them.
# shellcheck shell=bash

_rdmalog_commands() {
	[[ $1 != *COMMAND* ]] || sed -nE 's/^  ([a-z][a-z-]*)( .*)?$/\1/p' <<<"$1"
}

_rdmalog_options() {
	echo --help
	grep -E '^ {2,6}[-a-z]' <<<"$1" | grep -oE -- '--[a-z][a-z0-9-]*'
}

_rdmalog() {
	local program=${1/#\~\//$HOME/} current=$2 previous=$3 commands=() word help words
	[[ $previous != = ]] || previous=${COMP_WORDS[COMP_CWORD - 2]}
	help=$("$program" --help 2>/dev/null) || return
	for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
		_rdmalog_commands "$help" | grep -qxF -- "$word" || break
		commands+=("$word")
		words=$("$program" "${commands[@]}" --help 2>/dev/null)
		# A command without a help of its own has its parent's options, but not its commands.
		[[ $words != "$help" ]] || words=${words//COMMAND/}
		help=$words
	done

	# Where nothing is offered, bash offers file names.
	words=
	if [[ $previous == --color ]]; then
		words="auto always never"
	elif [[ $previous == --state && $help != *"--state DIR"* ]]; then
		words="new acknowledged muted resolved"
	elif [[ $previous == --severity ]]; then
		words="info warning error critical"
	elif [[ $previous == -* && ($help == *"$previous DIR"* || $help == *"$previous, --directory DIR"*) ]]; then
		compopt +o default -o dirnames 2>/dev/null
	elif [[ $current == -* ]]; then
		words=$(_rdmalog_options "$help")
	elif [[ ${commands[*]} == "issues show" && $previous != -* ]]; then
		words=$("$program" issues list --json 2>/dev/null | sed -nE 's/^\{"id":"([[:alnum:]._-]+)".*/\1/p')
	elif ((COMP_CWORD == ${#commands[@]} + 1)); then
		words=$(_rdmalog_commands "$help")
	fi
	mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current" | sort -u)
}

complete -o default -F _rdmalog rdmalog rdmalogd
