package dev.fuze.component.replica;

import dev.fuze.change.replica.Ref;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Takes the uids of plain txData apart. */
final class Uids {
    private static final Pattern UID = Pattern.compile("`(.*?)`:`(.*?)`:`(.+)`", Pattern.DOTALL);

    private Uids() {}

    /** Null if it holds only an internal id, which means nothing in another database. */
    static @Nullable Ref parse(String uid, boolean isRelationship) {
        var parts = UID.matcher(uid);
        if (!parts.matches()) {
            throw Shipments.malformed("the uid \"" + uid + "\" is not `group`:`key`:`value` with a value");
        } else if (parts.group(2).isEmpty()) {
            return null;
        }
        String group = parts.group(1);
        return new Ref(
                isRelationship,
                isRelationship || !group.isEmpty() ? requireName(group, uid) : group,
                requireName(parts.group(2), uid),
                parts.group(3));
    }

    /** A message must not reach what Fuze keeps in the graph. */
    static String requireName(String name, String uid) {
        if (name.isEmpty() || name.indexOf(0) >= 0 || name.startsWith("_Fuze") || name.startsWith("_fuze")) {
            throw Shipments.malformed(uid + " has a label, type or key that is missing or reserved: \"" + name + "\"");
        }
        return name;
    }
}
