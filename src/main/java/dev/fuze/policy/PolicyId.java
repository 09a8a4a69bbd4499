package dev.fuze.policy;

import dev.fuze.message.Ids;
import java.util.regex.Pattern;

/** A policy's cluster and name. A cluster is only a namespace. */
public record PolicyId(String cluster, String name) implements Comparable<PolicyId> {

    private static final Pattern ALLOWED = Pattern.compile("[^/\\p{Cntrl}]{1,100}");

    public PolicyId {
        if (!ALLOWED.matcher(cluster).matches() || !ALLOWED.matcher(name).matches()) {
            throw new InvalidDocumentException(
                    "", "a cluster or policy name has 1 to 100 characters, with no slash or control character");
        }
    }

    /** Reads {@link #toString}, or a bare name in the cluster "default". */
    public static PolicyId parse(String text) {
        int slash = text.indexOf('/');
        return slash < 0
                ? new PolicyId("default", text)
                : new PolicyId(text.substring(0, slash), text.substring(slash + 1));
    }

    /** Stands for this policy in route ids and setting names. */
    public String slug() {
        return slug(cluster) + "." + slug(name);
    }

    /** Text that is safe in any id, and differs where the given text does. */
    public static String slug(String text) {
        String safe = text.replaceAll("[^A-Za-z0-9_-]", "_");
        return safe.equals(text) ? text : safe + "-" + Ids.digest(text).substring(0, 8);
    }

    @Override
    public int compareTo(PolicyId other) {
        return toString().compareTo(other.toString());
    }

    @Override
    public String toString() {
        return cluster + "/" + name;
    }
}
