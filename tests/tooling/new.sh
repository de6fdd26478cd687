#!/bin/sh
# What `vernier new` writes, and what it refuses to. Usage: new.sh VERNIER
set -eux
vernier=$1
templates=$(cd "$(dirname "$0")/../../cli/templates" && pwd)
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"

status_of() { "$@" >&2 && echo 0 || echo $?; }

"$vernier" new deep/er/rocket/
[ "$(wc -l <deep/er/rocket/main.c)" -le 80 ]
grep -qF 'build/bin/rocket' deep/er/rocket/README.md
[ "$(status_of grep -r '@[A-Z_]*@' deep)" = 1 ]

# One file in the way stops all of them.
mkdir taken
echo mine >taken/main.c
[ "$(status_of "$vernier" new taken)" = 1 ]
[ "$(ls -A taken)" = main.c ]
[ "$(cat taken/main.c)" = mine ]
mkdir linked
ln -s ../elsewhere linked/game.yaml
[ "$(status_of "$vernier" new linked)" = 1 ]
[ ! -e elsewhere ]

mkdir here
(cd here && "$vernier" new .)
grep -qF 'build/bin/here' here/README.md

[ "$(status_of "$vernier" new)" = 2 ]
[ "$(status_of "$vernier" new a b)" = 2 ]
[ "$(status_of "$vernier" new --fast)" = 2 ]
[ "$(status_of "$vernier" new taken/main.c/below)" = 1 ]
[ "$(status_of "$vernier" new 'a;b')" = 1 ]
[ ! -e 'a;b' ]

# Arena is the default. Pictures come out whole, and a wrong template lists the right ones.
"$vernier" new --template=arena named/rocket
diff -r deep/er/rocket named/rocket
"$vernier" new horde --template survivors
cmp horde/sprites.png "$templates/survivors/sprites.png"
[ "$(status_of grep -rI '@[A-Z_]*@' horde)" = 1 ]
[ "$(status_of "$vernier" new wrong --template shmup 2>errors)" = 2 ]
grep "there is no template 'shmup'" errors
[ ! -e wrong ]
"$vernier" new --help >help
for template in arena shooter survivors; do
    grep "^  $template " errors
    grep "^  $template " help
done
[ "$(status_of "$vernier" new wrong --template)" = 2 ]

# The name stays text in the Makefile, in CMake, in YAML and in C.
name="Zoë's 100% & more"
"$vernier" new "$name"
make -C "$name" play ARGS='--headless --autoplay --ticks 1200' >report
grep -Eq '"score": ?[1-9]' report
[ -x "$name/build/bin/$name" ]
