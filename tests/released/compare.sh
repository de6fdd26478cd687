# shellcheck shell=sh
# For the scripts of this folder.
lost_jq=$(cd "$(dirname "$0")" && pwd)/lost.jq

# keeps RELEASED.json TODAY.json fails, and says where, unless today's has all that the release had.
keeps() {
    if [ ! -s "$2" ]; then
        echo "There is nothing to compare with $1" >&2
        return 1
    fi
    lost=$(jq -r --slurpfile released "$1" -f "$lost_jq" "$2") || return
    [ -n "$lost" ] || return 0
    echo "$lost" | head -n 12 >&2
    return 1
}
