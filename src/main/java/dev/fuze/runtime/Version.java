package dev.fuze.runtime;

import static java.util.Objects.requireNonNullElse;

/** The version of this Fuze. */
public final class Version {

    /** From the jar's manifest, which classes in a folder lack. */
    public static final String CURRENT =
            requireNonNullElse(Version.class.getPackage().getImplementationVersion(), "unreleased");

    private Version() {}
}
