# shellcheck shell=bash
# Reads a .env file as data: nothing in it is expanded or executed.

OUR_SETTINGS='^(DATABASE_URL|PORT$|CRON_SECRET|SLACK_|WORDLE_GOLF_|PG|SSL_CERT_FILE$)'
OUR_SETTINGS+='|^((https?|all|no)_proxy|(HTTPS?|ALL|NO)_PROXY)$'

# dotenv_load FILE exports the file's settings, except those that the environment already has.
dotenv_load() {
    local file=$1 number=0 line name value text
    local assignment='^[[:space:]]*(export[[:space:]]+)?([A-Za-z_][A-Za-z0-9_]*)[[:space:]]*=(.*)$'
    local -A settings=()
    if ! text=$(dotenv_text "$file"); then
        echo "$file: cannot read it as UTF-8 or UTF-16" >&2
        return 1
    fi
    while IFS= read -r line; do
        number=$((number + 1))
        line=${line#$'\xEF\xBB\xBF'}
        line=${line%$'\r'}
        if [[ $line =~ ^[[:space:]]*(#|$) ]]; then
            continue
        fi
        # The line may hold a secret, so errors never quote it.
        if [[ ! $line =~ $assignment ]]; then
            echo "$file:$number: expected NAME=value" >&2
            return 1
        fi
        name=${BASH_REMATCH[2]}
        if ! value=$(dotenv_value "${BASH_REMATCH[3]}"); then
            echo "$file:$number: the quotes around $name's value do not match" >&2
            return 1
        fi
        if [[ $name =~ $OUR_SETTINGS ]]; then
            settings[$name]=$value
        else
            echo "$file:$number: ignoring $name, which is not a setting of Wordle Golf" >&2
        fi
    done <<<"$text"

    local exported=()
    for name in "${!settings[@]}"; do
        if [[ -n ${settings[$name]} ]] && ! setting_is_given "${name%_FILE}"; then
            exported+=("$name=${settings[$name]}")
        fi
    done
    if ((${#exported[@]})); then
        export "${exported[@]?}"
    fi
}

# Prints the file in UTF-8. PowerShell and Notepad write UTF-16, whose first two bytes tell it.
dotenv_text() {
    case $(od -An -N2 -tx1 "$1" | tr -d ' ') in
    fffe | ??00) iconv -f UTF-16LE -t UTF-8 "$1" ;;
    feff | 00??) iconv -f UTF-16BE -t UTF-8 "$1" ;;
    *) cat "$1" ;;
    esac
}

# Prints a value without its quotes, the spaces around it and the comment after it.
dotenv_value() {
    local quoted="^[[:space:]]*(\"([^\"]*)\"|'([^']*)')[[:space:]]*(#.*)?$"
    if [[ $1 =~ $quoted ]]; then
        printf '%s' "${BASH_REMATCH[2]}${BASH_REMATCH[3]}"
    elif [[ $1 =~ ^[[:space:]]*[\"\'] ]]; then
        return 1
    elif [[ ${1%%[[:space:]]#*} =~ [^[:space:]](.*[^[:space:]])? ]]; then
        printf '%s' "${BASH_REMATCH[0]}"
    fi
}

# dotenv_save FILE NAME... stores those variables in place of any earlier setting of them, keeps the
# file's other lines, and leaves it in UTF-8, readable by its owner alone.
dotenv_save() {
    local file new name names
    file=$(realpath -m "$1")
    shift
    names=$(IFS='|' && echo "$*")
    new=$(mktemp "$file.XXXXXX")
    if [[ -e $file ]]; then
        dotenv_text "$file" | LC_ALL=C sed '1s/^\xEF\xBB\xBF//' |
            { grep -avE "^[[:space:]]*(export[[:space:]]+)?($names)(_FILE)?[[:space:]]*=" ||
                (($? == 1)); } >"$new"
    fi
    for name in "$@"; do
        echo "$name=${!name}" >>"$new"
    done
    mv "$new" "$file"
}

# Whether the environment has NAME, or a file for it in NAME_FILE.
setting_is_given() {
    local file_setting=$1_FILE
    [[ -n ${!1-}${!file_setting-} ]]
}

port_is_taken() {
    grep -qsE "^ *[0-9]+: [0-9A-F]+:$(printf %04X "$1") [0-9A-F:]+ 0A " /proc/net/tcp{,6}
}
