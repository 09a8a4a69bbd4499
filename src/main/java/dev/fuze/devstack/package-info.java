/** Real servers on loopback ports, each in its own process, for development, tests and benchmarks. */
@NullMarked
package dev.fuze.devstack;

import org.jspecify.annotations.NullMarked;
