package dev.fuze.cypher;

import java.util.Set;

/** What is known of Neo4j's and APOC's functions, by lower-cased name. */
final class Functions {
    private static final Set<String> AGGREGATES = words("""
            avg collect collect_list count max min percentilecont percentiledisc percentile_cont percentile_disc
            stdev stdevp stdev_pop stdev_samp sum""");

    /** These read only their arguments, and give no node, relationship or path. */
    private static final Set<String> PLAIN = words("""
            abs acos asin atan atan2 avg btrim ceil char_length character_length cos cot count date datetime degrees
            distance duration e exists exp floor haversin isempty isnan keys left length localdatetime localtime log
            log10 lower ltrim percentilecont percentiledisc pi point radians rand randomuuid range replace right round
            rtrim sign sin size split sqrt stdev stdevp substring sum tan time timestamp toboolean tobooleanlist
            tobooleanornull tofloat tofloatlist tofloatornull toint tointeger tointegerlist tointegerornull tolower
            tostring tostringlist tostringornull toupper trim upper valuetype apoc.create.uuid apoc.convert.tostring
            apoc.convert.tojson apoc.convert.fromjsonmap apoc.convert.fromjsonlist apoc.util.md5 apoc.util.sha1
            apoc.util.sha256 apoc.util.sha384 apoc.util.sha512""");

    private static final Set<String> PLAIN_NAMESPACES = words("""
            date datetime duration localdatetime localtime point time vector.similarity apoc.text apoc.date
            apoc.temporal apoc.number apoc.math""");

    /** These read only their arguments, and may give back parts of them. */
    private static final Set<String> PASSING =
            words("coalesce collect head last max min nullif properties reverse tail");

    private static final Set<String> PASSING_NAMESPACES = words("apoc.coll apoc.map");

    private Functions() {}

    static boolean isAggregate(Syntax node) {
        return node.is("countStar")
                || AGGREGATES.contains(node.callee())
                || node.callee().startsWith("apoc.agg.");
    }

    /** Whether the call is of a user's own function, which may be an aggregate. */
    static boolean isUnknown(Syntax call) {
        String name = call.callee();
        return name.contains(".") && !name.startsWith("apoc.") && !isPlain(name);
    }

    static boolean hasOutsideAggregates(Syntax node, String rule) {
        return node.is(rule)
                || (!isAggregate(node) && node.children.stream().anyMatch(child -> hasOutsideAggregates(child, rule)));
    }

    /** Whether the node aggregates the rows of its own clause. */
    static boolean aggregates(Syntax node) {
        return isAggregate(node)
                || (!node.is("existsExpression", "countExpression", "collectExpression")
                        && node.children.stream().anyMatch(Functions::aggregates));
    }

    static boolean isPlain(String name) {
        return PLAIN.contains(name) || PLAIN_NAMESPACES.contains(namespace(name));
    }

    static boolean readsOnlyArguments(String name) {
        return isPlain(name)
                || PASSING.contains(name)
                || (PASSING_NAMESPACES.contains(namespace(name)) && !name.equals("apoc.map.fromnodes"));
    }

    private static String namespace(String name) {
        return name.substring(0, Math.max(0, name.lastIndexOf('.')));
    }

    private static Set<String> words(String text) {
        return Set.of(text.replace('\n', ' ').split(" ", -1));
    }
}
