package dev.laneway.core.cluster;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.laneway.core.internal.time.SerialExecutor;
import dev.laneway.core.store.Epoch;
import dev.laneway.core.store.Store;
import dev.laneway.core.store.StoreException;
import dev.laneway.core.time.VirtualTime;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Several engines in one process and in virtual time, on one store. A test decides where units live, which calls are lost,
 * and which nodes are cut off. Each step returns once the engines have settled.
 */
public final class InProcessCluster {
    /** How long a call waits for its answer. */
    public static final long CALL_LIMIT_MS = 10_000;

    private static final long RETAKE_MS = 1000;

    private final VirtualTime time;
    private final Store store;
    private final int shards;

    /** As the table of nodes: only these identities may claim and commit. */
    private final Set<String> admitted = ConcurrentHashMap.newKeySet();

    private final Map<String, Node> nodes = new ConcurrentHashMap<>();

    /** Everything below, and the nodes' fields, change only on this executor. */
    private final SerialExecutor steps;

    private final Map<String, Home> homes = new TreeMap<>();
    private final Map<String, String> wishes = new HashMap<>();
    private final Map<String, List<Call>> heldBack = new HashMap<>();
    private volatile Supplier<Fate> fates = () -> Fate.DELIVERED;

    public InProcessCluster(VirtualTime time, Store store, int shards) {
        this.time = time;
        this.store = store;
        this.shards = shards;
        steps = new SerialExecutor(time, "The cluster");
    }

    /** What becomes of one call. */
    public enum Fate {
        DELIVERED,
        REQUEST_LOST,
        ANSWER_LOST
    }

    /** For {@code LanewayBuilder.cluster}. A name may be used again once its node has stopped. */
    public Function<Store, Cluster> node(String name) {
        return ignored -> {
            Node node = new Node(name);
            nodes.put(name, node);
            return node;
        };
    }

    /** For {@code LanewayBuilder.store}: the shared store, which stays open, and refuses the claims of a downed node. */
    public Store store() {
        Map<Epoch, String> owners = new ConcurrentHashMap<>();
        return (Store) Proxy.newProxyInstance(
                Store.class.getClassLoader(), new Class<?>[] {Store.class}, (proxy, method, arguments) -> {
                    String name = method.getName();
                    boolean claims = name.equals("claim") || name.equals("renew");
                    if (claims && isDowned((String) arguments[1])) {
                        throw StoreException.fenced((int) arguments[0]);
                    }
                    if (name.equals("commit") && arguments[0] instanceof Epoch epoch && isDowned(owners.get(epoch))) {
                        throw StoreException.fenced(epoch.shard());
                    }
                    try {
                        Object result = name.equals("close") ? null : method.invoke(store, arguments);
                        if (claims) {
                            owners.put((Epoch) result, (String) arguments[1]);
                        }
                        return result;
                    } catch (InvocationTargetException e) {
                        throw e.getCause();
                    }
                });
    }

    /** Decides the fate of each call from now on. */
    public void fates(Supplier<Fate> next) {
        fates = next;
    }

    /** Hands a unit over to this node, and keeps it there while the node is a member. */
    public void move(String unit, String node) {
        step(() -> wishes.put(unit, node));
    }

    /** The name of the node that has the unit. */
    public Optional<String> homeOf(String unit) {
        time.settle();
        return Optional.ofNullable(homes.get(unit)).filter(home -> home.isTaken).map(home -> home.node.name);
    }

    /**
     * Downs a node without its knowing: it reaches no other, its units start elsewhere, and it goes on believing that they
     * are its own.
     */
    public void cutOff(String name) {
        step(() -> {
            Node node = nodes.get(name);
            node.isMember = false;
            admitted.remove(node.id);
            homes.values().removeIf(home -> home.node == node && node.stale.add(home));
            membersChanged();
        });
    }

    /** Tells a node that was cut off that it has lost its units, and has it join again under a new identity. */
    public void rejoin(String name) {
        step(() -> {
            Node node = nodes.get(name);
            node.members = List.of();
            node.host.membersChanged();
            CompletableFuture<?>[] released = node.stale.stream()
                    .map(home -> home.ready.thenCompose(taken -> home.release(Release.LOST)))
                    .toArray(CompletableFuture<?>[]::new);
            node.stale.clear();
            after(CompletableFuture.allOf(released), node::enter);
        });
    }

    private boolean isDowned(String owner) {
        return owner.contains("#") && !admitted.contains(owner);
    }

    private void step(Runnable change) {
        later(change);
        time.settle();
    }

    private void later(Runnable change) {
        steps.execute(() -> {
            change.run();
            place();
        });
    }

    private void after(CompletableFuture<?> done, Runnable change) {
        CompletableFuture<?> unused = done.whenComplete((value, failure) -> later(change));
    }

    private List<Node> members() {
        return nodes.values().stream()
                .filter(node -> node.isMember)
                .sorted(Comparator.comparing(node -> node.name))
                .toList();
    }

    private void membersChanged() {
        List<Member> all = members().stream()
                .map(node -> new Member(node.id, node.name, Member.State.UP))
                .toList();
        members().forEach(node -> node.members = all);
        members().forEach(node -> node.host.membersChanged());
    }

    private void place() {
        Map<String, Node> wanted = new LinkedHashMap<>();
        members().stream()
                .flatMap(node -> node.units.stream())
                .distinct()
                .sorted()
                .forEach(unit -> bestFor(unit, wanted).ifPresent(node -> wanted.put(unit, node)));
        for (Home home : List.copyOf(homes.values())) {
            if (home.isTaken && wanted.get(home.unit) != home.node) {
                home.vacate(Release.HAND_OVER);
            }
        }
        wanted.forEach((unit, node) -> homes.computeIfAbsent(unit, free -> new Home(unit, node)));
        members().stream()
                .filter(node -> node.isLeaving && homes.values().stream().noneMatch(home -> home.node == node))
                .forEach(node -> node.left.complete(null));
    }

    /** The node that a test has asked for, or else the one that has the unit, or else the one that has the fewest. */
    private Optional<Node> bestFor(String unit, Map<String, Node> soFar) {
        return members().stream()
                .filter(node -> !node.isLeaving && node.units.contains(unit))
                .min(Comparator.<Node, Boolean>comparing(node -> !node.name.equals(wishes.get(unit)))
                        .thenComparing(node -> !homes.containsKey(unit) || homes.get(unit).node != node)
                        .thenComparingLong(node ->
                                soFar.values().stream().filter(node::equals).count()));
    }

    private final class Home {
        final String unit;
        final Node node;
        final CompletableFuture<Void> ready;
        boolean isTaken;
        CompletableFuture<Void> released;

        Home(String unit, Node node) {
            this.unit = unit;
            this.node = node;
            ready = node.host.take(unit, node.id, this::giveUp);
            after(ready, () -> {
                if (ready.isCompletedExceptionally()) {
                    time.after(RETAKE_MS, () -> later(() -> homes.remove(unit, this)));
                } else if (homes.get(unit) == this) {
                    isTaken = true;
                    heldBack.getOrDefault(unit, List.of()).forEach(call -> call.deliver(node, unit));
                    heldBack.remove(unit);
                }
            });
        }

        void giveUp() {
            later(() -> after(ready, () -> vacate(Release.LOST)));
        }

        void vacate(Release how) {
            isTaken = false;
            after(release(how), () -> homes.remove(unit, this));
        }

        synchronized CompletableFuture<Void> release(Release how) {
            if (released == null) {
                released = ready.isCompletedExceptionally() ? completedFuture(null) : node.host.release(unit, how);
            }
            return released;
        }
    }

    private final class Call {
        final Node from;
        final byte[] request;
        final CompletableFuture<byte[]> answer = new CompletableFuture<>();

        Call(Node from, byte[] request) {
            this.from = from;
            this.request = request;
            var limit =
                    time.after(CALL_LIMIT_MS, () -> answer.completeExceptionally(new IOException("It took too long.")));
            CompletableFuture<?> unused = answer.whenComplete((value, failure) -> limit.cancel());
        }

        void deliver(Node to, String unit) {
            Fate fate = fates.get();
            if (fate != Fate.REQUEST_LOST && from.isMember && !answer.isDone()) {
                CompletableFuture<?> unused = to.host.answer(unit, request).thenAccept(bytes -> {
                    if (fate == Fate.DELIVERED && from.isMember && to.isMember) {
                        answer.complete(bytes);
                    }
                });
            }
        }
    }

    private final class Node implements Cluster {
        final String name;
        final List<Home> stale = new ArrayList<>();
        final CompletableFuture<Void> left = new CompletableFuture<>();
        volatile String id;
        volatile List<Member> members = List.of();
        volatile boolean isMember;
        Set<String> units = Set.of();
        boolean isLeaving;
        Host host;

        Node(String name) {
            this.name = name;
            renewIdentity();
        }

        void renewIdentity() {
            id = name + "#" + UUID.randomUUID();
            admitted.add(id);
        }

        void enter() {
            if (!admitted.contains(id)) {
                renewIdentity();
            }
            isMember = true;
            membersChanged();
        }

        @Override
        public int shards() {
            return shards;
        }

        @Override
        public void join(Host joining) {
            host = joining;
            later(this::enter);
            steps.drained().join();
        }

        @Override
        public String self() {
            return id;
        }

        @Override
        public void place(Set<String> named) {
            later(() -> units = named);
        }

        @Override
        public CompletableFuture<byte[]> ask(String unit, byte[] request) {
            Call call = new Call(this, request);
            steps.execute(() -> {
                Home home = homes.get(unit);
                if (home != null && home.isTaken) {
                    call.deliver(home.node, unit);
                } else {
                    heldBack.computeIfAbsent(unit, key -> new ArrayList<>()).add(call);
                }
            });
            return call.answer;
        }

        @Override
        public CompletableFuture<byte[]> askNode(String node, byte[] request) {
            Call call = new Call(this, request);
            steps.execute(() -> InProcessCluster.this.members().stream()
                    .filter(member -> member.id.equals(node))
                    .forEach(member -> call.deliver(member, null)));
            return call.answer;
        }

        @Override
        public List<Member> members() {
            return members;
        }

        @Override
        public CompletableFuture<Void> leave() {
            later(() -> {
                isLeaving = true;
                if (!isMember) {
                    stale.forEach(home -> after(home.release(Release.LOST), () -> {}));
                    left.complete(null);
                }
            });
            return left;
        }

        @Override
        public void close() {
            later(() -> {
                isMember = false;
                admitted.remove(id);
                homes.values().removeIf(home -> home.node == this);
                membersChanged();
            });
        }
    }
}
