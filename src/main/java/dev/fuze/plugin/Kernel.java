package dev.fuze.plugin;

import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.neo4j.graphdb.Entity;
import org.neo4j.graphdb.Node;
import org.neo4j.graphdb.Relationship;
import org.neo4j.graphdb.Transaction;
import org.neo4j.graphdb.event.TransactionData;
import org.neo4j.graphdb.event.TransactionEventListener;
import org.neo4j.internal.kernel.api.security.SecurityContext;
import org.neo4j.kernel.api.KernelTransaction;
import org.neo4j.kernel.api.txstate.TransactionState;
import org.neo4j.kernel.api.txstate.TxStateHolder;
import org.neo4j.kernel.impl.api.KernelTransactionImplementation;
import org.neo4j.kernel.impl.coreapi.InternalTransaction;
import org.neo4j.kernel.impl.locking.LockManager;
import org.neo4j.kernel.internal.event.DefaultGlobalTransactionEventListeners;
import org.neo4j.kernel.internal.event.GlobalTransactionEventListeners;
import org.neo4j.kernel.internal.event.TxStateTransactionDataSnapshot;
import org.neo4j.lock.ResourceType;

/** What the plugin needs of a transaction and Neo4j's public API lacks. All of it is the same on 5.26 and 2026.08. */
final class Kernel {

    private static final Field LISTENERS =
            field(DefaultGlobalTransactionEventListeners.class, "globalTransactionEventListeners");
    private static final Field STORE = field(TxStateTransactionDataSnapshot.class, "store");
    private static final Constructor<?> SNAPSHOT =
            TxStateTransactionDataSnapshot.class.getDeclaredConstructors()[0];

    static {
        SNAPSHOT.setAccessible(true);
    }

    private Kernel() {}

    /** Registers a listener that stays behind any that come later, so that it sees what APOC's triggers write. */
    @SuppressWarnings("unchecked")
    static void registerLast(
            GlobalTransactionEventListeners registry, String database, TransactionEventListener<?> last) {
        registry.registerTransactionEventListener(database, last);
        ((Map<String, List<Object>>) read(LISTENERS, registry))
                .computeIfPresent(database, (name, listeners) -> new CopyOnWriteArrayList<>(listeners) {
                    @Override
                    public boolean add(Object listener) {
                        add(contains(last) ? indexOf(last) : size(), listener);
                        return true;
                    }
                });
    }

    /** The transaction's changes as of now; those that Neo4j hands to listeners date from before the first one ran. */
    static TransactionData snapshot(Transaction transaction, TransactionData earlier) {
        // 2026 has a fifth argument, a selection, in which null asks for everything.
        Object[] arguments = {state(transaction), read(STORE, earlier), of(transaction), true};
        try {
            return (TransactionData) SNAPSHOT.newInstance(Arrays.copyOf(arguments, SNAPSHOT.getParameterCount()));
        } catch (ReflectiveOperationException e) {
            throw unsupported(e);
        }
    }

    static void close(TransactionData snapshot) {
        ((TxStateTransactionDataSnapshot) snapshot).close();
    }

    /** A number that every write of the transaction changes. */
    static long revision(Transaction transaction) {
        return state(transaction).getDataRevision();
    }

    static boolean isCreated(Transaction transaction, Node node) {
        return state(transaction).nodeIsAddedInThisBatch(id(node));
    }

    /** Takes back a deletion. The node keeps its id, so a scan that is under way does not meet it again. */
    static void undelete(Transaction transaction, Node node) {
        state(transaction).nodeDoCreate(id(node));
    }

    /** Takes the locks that deleting a node needs, unless that would mean waiting. */
    static boolean tryLock(Transaction transaction, long nodeId) {
        LockManager.Client locks = locks(transaction);
        return locks.tryExclusiveLock(ResourceType.NODE_RELATIONSHIP_GROUP_DELETE, nodeId)
                && locks.tryExclusiveLock(ResourceType.NODE, nodeId);
    }

    static boolean tryLockRelationship(Transaction transaction, long id) {
        return locks(transaction).tryExclusiveLock(ResourceType.RELATIONSHIP, id);
    }

    static boolean exists(Transaction transaction, boolean isRelationship, long id) {
        var read = of(transaction).dataRead();
        return isRelationship ? read.relationshipExists(id) : read.nodeExists(id);
    }

    /** A reference, whether or not the entity exists. */
    static Entity entity(Transaction transaction, boolean isRelationship, long id) {
        return isRelationship ? unwrap(transaction).newRelationshipEntity(id) : node(transaction, id);
    }

    /** To run once the transaction has ended: Neo4j itself keeps the locks until every listener has returned. */
    static Runnable lockRelease(Transaction transaction) {
        return locks(transaction)::close;
    }

    /** Runs the plugin's own work, whatever the transaction's user or procedure may do. */
    static void privileged(Transaction transaction, Runnable work) {
        KernelTransaction.Revertable override = of(transaction).overrideWith(SecurityContext.AUTH_DISABLED);
        try (override) {
            work.run();
        }
    }

    /** Counts towards Neo4j's limits on the memory of transactions, and throws past them. */
    static void chargeMemory(Transaction transaction, long bytes) {
        of(transaction).memoryTracker().allocateHeap(bytes);
    }

    static void setMetadata(Transaction transaction, Map<String, Object> metadata) {
        of(transaction).setMetaData(metadata);
    }

    /** The transaction itself, where a procedure was given a wrapper. */
    static InternalTransaction unwrap(Transaction transaction) {
        return of(transaction).internalTransaction();
    }

    @SuppressWarnings("removal")
    static long id(Entity entity) {
        return entity.getId();
    }

    /** A reference, whether or not the node still exists. */
    static Node node(Transaction transaction, long id) {
        return unwrap(transaction).newNodeEntity(id);
    }

    /** A reference that knows its type and ends, whether or not the relationship still exists. */
    static Relationship relationship(Transaction transaction, long id, long startId, String type, long endId) {
        int typeId = of(transaction).tokenRead().relationshipType(type);
        return unwrap(transaction).newRelationshipEntity(id, startId, typeId, endId);
    }

    /** Neo4j lists the labels of a stored node by this number. */
    static int labelId(Transaction transaction, String label) {
        return of(transaction).tokenRead().nodeLabel(label);
    }

    private static KernelTransaction of(Transaction transaction) {
        return ((InternalTransaction) transaction).kernelTransaction();
    }

    private static LockManager.Client locks(Transaction transaction) {
        return ((KernelTransactionImplementation) of(transaction)).lockClient();
    }

    private static TransactionState state(Transaction transaction) {
        return ((TxStateHolder) of(transaction)).txState();
    }

    private static Field field(Class<?> owner, String name) {
        try {
            Field field = owner.getDeclaredField(name);
            field.setAccessible(true);
            return field;
        } catch (NoSuchFieldException e) {
            throw unsupported(e);
        }
    }

    private static Object read(Field field, Object owner) {
        try {
            return field.get(owner);
        } catch (IllegalAccessException e) {
            throw unsupported(e);
        }
    }

    private static RuntimeException unsupported(ReflectiveOperationException e) {
        return e.getCause() instanceof RuntimeException failure
                ? failure
                : new IllegalStateException("The Fuze plugin does not support this version of Neo4j", e);
    }
}
