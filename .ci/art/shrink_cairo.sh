#!/usr/bin/env bash
# Cuts Cairo down to the weights and letters that css/theme.css asks for.
# Give it the files/ folder of the npm package @fontsource-variable/cairo.
set -euo pipefail
fonts="$(dirname "$0")/../../batak_site/static/vendor/cairo"
fonttools() { uvx --from 'fonttools[woff]' fonttools "$@"; }

while read -r script letters; do
    name="cairo-$script-wght-normal.woff2"
    fonttools varLib.instancer --quiet "$1/$name" wght=400:800 --output "$fonts/$name"
    fonttools subset "$fonts/$name" --unicodes="$letters" --layout-features='*' --flavor=woff2 \
        --output-file="$fonts/$name"
done <<'RANGES'
arabic U+0020,U+0600-06FF,U+0750-077F,U+200C-200F,U+FB50-FDFF,U+FE70-FEFC
latin-ext U+0100-0130,U+0132-024F
latin U+0000-00FF,U+0131,U+2000-206F,U+2212
RANGES
