#!/usr/bin/env bash
# Prints a C file that holds the given migrations/NNNN_name.sql files, which come in order.
set -euo pipefail

echo '/* Generated from migrations/. */'
echo '#include "db/engine/migrate.h"'

rows=()
previous=0
for file in "$@"; do
    if [[ ! ${file##*/} =~ ^([0-9]{4})_([a-z0-9_]+)\.sql$ ]]; then
        echo "$file: a migration is named NNNN_name.sql, in lower case" >&2
        exit 1
    fi
    version=$((10#${BASH_REMATCH[1]}))
    if ((version <= previous)); then
        echo "$file: number $version is taken or out of order" >&2
        exit 1
    fi
    previous=$version
    rows+=("    {$version, \"${BASH_REMATCH[2]}\", (const char *)sql_$version},")

    # As bytes, which need no quoting and have no limit on their length.
    echo "static const unsigned char sql_${version}[] = {"
    od -An -v -tx1 "$file" | sed 's/[0-9a-f][0-9a-f]/0x&,/g'
    echo ' 0};'
done

echo 'const struct migration db_migrations[] = {'
printf '%s\n' "${rows[@]}"
echo '};'
echo "const size_t db_migration_count = $#;"
