# shellcheck shell=sh
# What the scripts beside this one share. They source it.
root=$(CDPATH='' cd -- "$(dirname -- "$0")/../.." && pwd)

maven() {
    (cd "$root" && mvn -B -q -Dstyle.color=never "$@")
}

# For the measurements that drive the built program from outside. Standard output is left to their tables.
# shellcheck disable=SC2034 # The scripts use these variables.
build_program() {
    maven -DskipTests -Darchive.skip -pl engine/gateway,engine/benchmarks -am -Pcompare package >&2
    launcher=$root/engine/gateway/target/laneway/bin/laneway
    target=$root/engine/benchmarks/target
    classpath="$target/classes:$target/lib/*"
    java=${JAVA_HOME:+$JAVA_HOME/bin/}java
}
