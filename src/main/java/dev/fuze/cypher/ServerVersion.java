package dev.fuze.cypher;

import java.util.Comparator;

/** A Neo4j release, such as 5.26 or 2026.8. */
public record ServerVersion(int major, int minor) implements Comparable<ServerVersion> {
    public static final ServerVersion LATEST = new ServerVersion(2026, 8);

    private static final Comparator<ServerVersion> ORDER =
            Comparator.comparingInt(ServerVersion::major).thenComparingInt(ServerVersion::minor);

    /** Reads a Bolt server agent, such as {@code Neo4j/5.26.30} or {@code Neo4j/5.27-aura}, or a bare version. */
    public static ServerVersion parse(String agent) {
        String[] numbers = agent.substring(agent.indexOf('/') + 1).split("[.-]", -1);
        try {
            return new ServerVersion(
                    Integer.parseInt(numbers[0]), numbers.length > 1 ? Integer.parseInt(numbers[1]) : 0);
        } catch (NumberFormatException e) {
            throw new IllegalArgumentException("'" + agent + "' names no Neo4j version", e);
        }
    }

    public boolean atLeast(int major, int minor) {
        return compareTo(new ServerVersion(major, minor)) >= 0;
    }

    @Override
    public int compareTo(ServerVersion other) {
        return ORDER.compare(this, other);
    }

    @Override
    public String toString() {
        return major + "." + minor;
    }
}
