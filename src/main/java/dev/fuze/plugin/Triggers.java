package dev.fuze.plugin;

import dev.fuze.change.Decoder;
import dev.fuze.change.Encoder;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** The triggers of one database. A change is stored before it takes effect, and takes effect at once. */
final class Triggers {

    record Installed(Trigger trigger, boolean paused) {}

    /** The triggers that are not paused, and every property that one of them identifies entities by. */
    record Active(List<Trigger> inOrder, Set<String> uidKeys, boolean ships, boolean seesReplicated) {}

    private static final int VERSION = 1;

    private final Register register;

    /** In the order of their adding. */
    private Map<String, Installed> byName = new LinkedHashMap<>();

    private volatile Active active;

    Triggers(Register register) {
        this.register = register;
        register.loaded()
                .ifPresent(bytes -> new Decoder(bytes, VERSION, "trigger definitions")
                        .list(in -> new Installed(Trigger.read(in), in.flag()))
                        .forEach(installed -> byName.put(installed.trigger().name(), installed)));
        active = findActive();
    }

    Active active() {
        return active;
    }

    /** In the order in which they run. */
    synchronized List<Installed> list() {
        List<Installed> all = new ArrayList<>(byName.values());
        all.sort(Comparator.comparingLong(
                installed -> installed.trigger().config().order()));
        return all;
    }

    /** Returns the trigger as it is now installed, after the one that it replaced, if any. */
    synchronized List<Installed> add(Trigger trigger) {
        Installed old = byName.get(trigger.name());
        if (old != null && old.trigger().isSameAs(trigger)) {
            return List.of(old);
        }
        Installed added = new Installed(trigger, false);
        update(all -> all.put(trigger.name(), added));
        return old == null ? List.of(added) : List.of(old, added);
    }

    synchronized Optional<Installed> remove(String name) {
        Installed old = byName.get(name);
        if (old != null) {
            update(all -> all.remove(name));
        }
        return Optional.ofNullable(old);
    }

    synchronized List<Installed> removeAll() {
        List<Installed> old = list();
        if (!old.isEmpty()) {
            update(Map::clear);
        }
        return old;
    }

    synchronized Installed setPaused(String name, boolean paused) {
        Installed old = byName.get(name);
        if (old == null) {
            throw new IllegalArgumentException("There is no trigger '" + name + "'; there are " + byName.keySet());
        }
        Installed changed = new Installed(old.trigger(), paused);
        update(all -> all.put(name, changed));
        return changed;
    }

    private void update(Consumer<Map<String, Installed>> edit) {
        Map<String, Installed> edited = new LinkedHashMap<>(byName);
        edit.accept(edited);
        register.write(new Encoder(VERSION)
                .list(edited.values(), (out, installed) -> {
                    installed.trigger().write(out);
                    out.flag(installed.paused());
                })
                .toBytes());
        byName = edited;
        active = findActive();
    }

    private Active findActive() {
        List<Trigger> running = list().stream()
                .filter(installed -> !installed.paused())
                .map(Installed::trigger)
                .toList();
        return new Active(
                running,
                running.stream()
                        .flatMap(trigger -> trigger.config().uids().keys().stream())
                        .collect(Collectors.toSet()),
                running.stream().anyMatch(Trigger::ships),
                running.stream().anyMatch(Trigger::seesReplicated));
    }
}
