# How the fuze scripts of a checkout and of the archive start a JVM. They set $home and $plugin.

java=${JAVA_HOME:+$JAVA_HOME/bin/}java

fail() {
  echo "fuze: $*" >&2
  exit 1
}

require_java() {
  local version
  version=$("$java" -version 2>&1 | sed -n 's/.* version "\([0-9]*\).*/\1/p') || true
  ((${version:-0} >= 25)) ||
    fail "Java 25 or later is needed, but '$java' is ${version:+version }${version:-missing}. Install it and set JAVA_HOME."
}

# launch CLASSPATH [JVM flags] MAIN [arguments]
launch() {
  local options
  read -r -d '' -a options <<<"${FUZE_JAVA_OPTS:-}" || true
  export CLASSPATH=$1
  shift
  exec "$java" --enable-native-access=ALL-UNNAMED --sun-misc-unsafe-memory-access=allow \
    "-Dfuze.home=$home" "-Dfuze.plugin=$plugin" ${options[@]+"${options[@]}"} "$@"
}
