package dev.laneway.core.store;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Preconditions;
import com.google.common.collect.Iterables;
import com.google.common.io.ByteStreams;
import com.google.common.math.LongMath;
import dev.laneway.core.message.Content;
import dev.laneway.core.message.Entry;
import dev.laneway.core.message.Keys;
import dev.laneway.core.message.Message;
import dev.laneway.core.message.MessageText;
import dev.laneway.core.message.SessionKey;
import dev.laneway.core.message.StoredReply;
import dev.laneway.sdk.runtime.TurnMessage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.SequencedMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A store that lasts as long as its object. Closing it loses nothing committed, so a test can start a second engine on it. */
public final class MemoryStore implements Store {
    private final Map<String, SessionRecord> sessions = new HashMap<>();
    private final NavigableMap<Long, Entry> messages = new TreeMap<>();
    private final NavigableMap<Long, StoredReply> replies = new TreeMap<>();
    private final Map<String, NavigableSet<Long>> numbersBySession = new HashMap<>();
    private final Map<Long, List<TraceStep>> steps = new HashMap<>();
    private final Map<String, RunRecord> runs = new HashMap<>();
    private final Map<String, Change.MarkSeen> seen = new LinkedHashMap<>();
    private final Map<String, byte[]> files = new HashMap<>();
    private final Map<String, NavigableMap<String, String>> values = new HashMap<>();
    private final Map<String, NavigableMap<Long, String>> logs = new HashMap<>();
    private final NavigableSet<Long> open = new TreeSet<>();
    private final Set<String> looseFiles = new HashSet<>();
    private final Map<Integer, Shard> shards = new HashMap<>();
    private long lastNumber;

    @Override
    public synchronized Epoch claim(int shard, String owner) {
        Shard before = shards.getOrDefault(shard, new Shard(owner, 0, 0));
        shards.put(shard, new Shard(owner, before.epoch + 1, before.lastCommit));
        return new Epoch(shard, before.epoch + 1, before.lastCommit);
    }

    @Override
    public synchronized Epoch renew(int shard, String owner) {
        Shard before = shards.get(shard);
        if (before != null && !before.owner.equals(owner)) {
            throw StoreException.fenced(shard);
        }
        return claim(shard, owner);
    }

    @Override
    public void commit(Epoch epoch, long sequence, List<Change> changes) {
        // Reading a text may fail, so all are read before anything changes.
        List<Change> own = changes.stream().map(MemoryStore::withOwnText).toList();
        synchronized (this) {
            Shard shard = shards.get(epoch.shard());
            if (shard == null || shard.epoch != epoch.number()) {
                throw StoreException.fenced(epoch.shard());
            }
            if (sequence <= shard.lastCommit) {
                throw StoreException.outOfSequence(epoch.shard(), sequence);
            }
            for (Change change : own) {
                if (change instanceof Change.MarkSeen mark
                        && seen.getOrDefault(mark.key(), mark).number() != mark.number()) {
                    throw StoreException.seenMeanwhile();
                }
            }
            shards.put(epoch.shard(), new Shard(shard.owner, shard.epoch, sequence));
            own.forEach(this::apply);
            for (Change change : own) {
                if (change instanceof Change.AddStep(long number, TraceStep step) && messages.containsKey(number)) {
                    addStep(steps.computeIfAbsent(number, first -> new ArrayList<>(4)), step);
                }
            }
        }
    }

    private static void addStep(List<TraceStep> known, TraceStep step) {
        if (!known.contains(step)) {
            known.add(step);
        }
        if (known.size() > TraceStep.KEPT) {
            known.removeFirst();
        }
    }

    private static Change withOwnText(Change change) {
        if (change instanceof Change.AmendMessage(Message before, Message after)) {
            return new Change.AmendMessage(before, copy(after));
        }
        return change instanceof Change.AddMessage(Entry entry) ? new Change.AddMessage(copy(entry)) : change;
    }

    /** The engine lets go of the texts that it holds, so none that goes in or out is shared with it. */
    private static Message copy(Message message) {
        return message.with(new Content(
                MessageText.of(message.text()),
                message.content().files(),
                message.content().details()));
    }

    private static Entry copy(Entry entry) {
        return new Entry(copy(entry.message()), entry.progress());
    }

    private void apply(Change change) {
        switch (change) {
            case Change.PutSession(SessionRecord session) -> sessions.put(session.key(), session);
            case Change.RemoveSession(String key) -> removeSession(key);
            case Change.AddMessage(Entry entry) -> {
                put(entry);
                index(entry.message().session(), entry.number());
            }
            case Change.MoveMessage(Entry entry) -> {
                Entry stored = messages.get(entry.number());
                if (stored != null) {
                    put(stored.with(entry.progress()));
                }
            }
            case Change.AmendMessage amend ->
                messages.computeIfPresent(
                        amend.after().number(), (number, old) -> new Entry(amend.after(), old.progress()));
            case Change.AddReply(StoredReply reply) -> {
                replies.put(reply.number(), reply);
                index(reply.session(), reply.number());
            }
            case Change.AddStep last -> {}
            case Change.RemoveItem(long number) -> {
                if (!open.contains(number)) {
                    removeItem(number);
                }
            }
            case Change.EndConversation end -> {
                for (String space : spaces(end.spaces())) {
                    values.computeIfAbsent(Keys.ended(space), name -> new TreeMap<>())
                            .putAll(valuesOf(space));
                }
                values.keySet().removeIf(space -> space.startsWith(end.spaces()));
                logs.keySet().removeIf(space -> space.startsWith(end.spaces()));
            }
            case Change.PutRun(RunRecord run) -> runs.put(run.session(), run);
            case Change.RemoveRun(String session) -> runs.remove(session);
            case Change.MarkSeen mark -> seen.put(mark.key(), mark);
            case Change.ForgetSeen(long before, int limit) ->
                seen.values().stream()
                        .limit(limit)
                        .filter(mark -> mark.at() < before)
                        .toList()
                        .forEach(mark -> seen.remove(mark.key()));
            case Change.AddFile(String id) -> looseFiles.remove(id);
            case Change.RemoveFile(String id) -> files.remove(id);
            case Change.PutValue(String space, String key, String value) ->
                values.computeIfAbsent(space, name -> new TreeMap<>()).put(key, value);
            case Change.RemoveValue(String space, String key) -> valuesOf(space).remove(key);
            case Change.AppendLog(String space, long index, String entry) ->
                logs.computeIfAbsent(space, name -> new TreeMap<>()).put(index, entry);
        }
    }

    private void put(Entry entry) {
        messages.put(entry.number(), entry);
        if (entry.state().isOutcome()) {
            open.remove(entry.number());
        } else {
            open.add(entry.number());
        }
    }

    private void index(String session, long number) {
        numbersBySession.computeIfAbsent(session, key -> new TreeSet<>()).add(number);
    }

    private void removeSession(String key) {
        List.copyOf(numbersOf(key)).forEach(this::removeItem);
        numbersBySession.remove(key);
        sessions.remove(key);
    }

    private void removeItem(long number) {
        Optional.ofNullable(messages.remove(number))
                .ifPresent(entry -> numbersOf(entry.message().session()).remove(number));
        Optional.ofNullable(replies.remove(number))
                .ifPresent(reply -> numbersOf(reply.session()).remove(number));
        open.remove(number);
        steps.remove(number);
    }

    private NavigableSet<Long> numbersOf(String session) {
        return numbersBySession.getOrDefault(session, new TreeSet<>());
    }

    private NavigableMap<String, String> valuesOf(String space) {
        return values.getOrDefault(space, new TreeMap<>());
    }

    private NavigableMap<Long, String> logOf(String space) {
        return logs.getOrDefault(space, new TreeMap<>());
    }

    @Override
    public synchronized long reserveNumbers(int count) {
        Preconditions.checkArgument(count > 0, "A count of numbers must be positive");
        lastNumber += count;
        return lastNumber - count + 1;
    }

    @Override
    public void scanOpen(Consumer<OpenMessage> visitor) {
        for (Message message : openNow()) {
            visitor.accept(new OpenMessage(
                    message.number(),
                    message.session(),
                    message.origin().owner(),
                    message.route().channel(),
                    message.handling().lanes(),
                    message.handling().runtime(),
                    message.content().textBytes(),
                    message.content().fileBytes()));
        }
    }

    private synchronized List<Message> openNow() {
        return open.stream()
                .map(number -> requireNonNull(messages.get(number)).message())
                .toList();
    }

    @Override
    public synchronized Lookup lookUp(Set<String> sessionKeys, Set<String> seenKeys) {
        Lookup found = new Lookup(new HashMap<>(), new HashMap<>());
        for (String key : sessionKeys) {
            session(key)
                    .ifPresent(
                            record -> found.sessions().put(key, new StoredSession(record, openIn(key), runs.get(key))));
        }
        seenKeys.forEach(key -> seen(key).ifPresent(number -> found.seen().put(key, number)));
        return found;
    }

    private List<Entry> openIn(String session) {
        List<Entry> entries = numbersOf(session).stream()
                .filter(open::contains)
                .map(this::stored)
                .toList();
        for (Entry entry : entries) {
            long number = entry.number();
            entry.message()
                    .content()
                    .body()
                    .leaveToStore(() -> stored(number).message().text());
        }
        return entries;
    }

    private Entry stored(long number) {
        return message(number).orElseThrow(() -> StoreException.gone(number));
    }

    @Override
    public synchronized Optional<String> sessionOf(long number) {
        return Optional.ofNullable(messages.get(number))
                .map(entry -> entry.message().session());
    }

    @Override
    public synchronized List<RunRecord> openRuns() {
        return List.copyOf(runs.values());
    }

    @Override
    public synchronized OptionalLong seen(String key) {
        Change.MarkSeen mark = seen.get(key);
        return mark == null ? OptionalLong.empty() : OptionalLong.of(mark.number());
    }

    @Override
    public synchronized OptionalLong oldestSeen() {
        return seen.values().stream().mapToLong(Change.MarkSeen::at).findFirst();
    }

    @Override
    public synchronized Optional<Entry> message(long number) {
        return Optional.ofNullable(messages.get(number)).map(MemoryStore::copy);
    }

    @Override
    public synchronized Optional<SessionRecord> session(String key) {
        return Optional.ofNullable(sessions.get(key));
    }

    @Override
    public synchronized List<SessionRecord> sessions(String keyPrefix, int offset, int limit) {
        return sessions.values().stream()
                .filter(session -> session.key().startsWith(keyPrefix))
                .sorted(Comparator.comparingLong(SessionRecord::updatedAt)
                        .thenComparing(SessionRecord::key)
                        .reversed())
                .skip(offset)
                .limit(limit)
                .toList();
    }

    @Override
    public synchronized void scanSessions(String keyPrefix, boolean withTasks, Predicate<SessionSummary> visitor) {
        for (SessionRecord session : sessions(keyPrefix, 0, Integer.MAX_VALUE)) {
            SessionSummary summary = summaryOf(session);
            boolean isShown = withTasks
                    || summary.lastSender().isPresent()
                    || !session.key().startsWith(SessionKey.TASK_PREFIX);
            if (isShown && !visitor.test(summary)) {
                return;
            }
        }
    }

    @Override
    public synchronized Optional<SessionSummary> summary(String key) {
        return session(key).map(this::summaryOf);
    }

    private SessionSummary summaryOf(SessionRecord session) {
        return new SessionSummary(session.key(), session.updatedAt(), lastSenderIn(session.key()));
    }

    private Optional<SessionSummary.LastSender> lastSenderIn(String session) {
        return numbersOf(session).descendingSet().stream()
                .flatMap(number -> Stream.ofNullable(messages.get(number)))
                .map(Entry::message)
                .filter(message -> message.origin().role() == TurnMessage.Role.USER)
                .findFirst()
                .map(message -> new SessionSummary.LastSender(
                        message.number(), message.route().channel(), message.sender()));
    }

    @Override
    public synchronized List<String> sessionsOf(String owner) {
        return sentBy(owner).map(Message::session).distinct().toList();
    }

    @Override
    public synchronized List<Long> messagesOf(String owner, int limit) {
        return sentBy(owner).limit(limit).map(Message::number).toList();
    }

    private Stream<Message> sentBy(String owner) {
        return messages.descendingMap().values().stream()
                .map(Entry::message)
                .filter(message -> message.origin().role() == TurnMessage.Role.USER
                        && message.origin().owners().equals(Set.of(owner)));
    }

    @Override
    public synchronized List<TraceStep> steps(long number) {
        return List.copyOf(steps.getOrDefault(number, List.of()));
    }

    @Override
    public synchronized List<HistoryItem> history(String session, long since, long before, int limit, long characters) {
        return items(
                        numbersOf(session)
                                .subSet(since, true, Math.max(since, before), false)
                                .descendingSet(),
                        limit,
                        characters)
                .reversed();
    }

    @Override
    public synchronized List<HistoryItem> historyAfter(
            @Nullable String session, long after, int limit, long characters) {
        Iterable<Long> numbers = session != null
                ? numbersOf(session).tailSet(after, false)
                : Iterables.mergeSorted(
                        List.of(
                                messages.tailMap(after, false).keySet(),
                                replies.tailMap(after, false).keySet()),
                        Comparator.<Long>naturalOrder());
        return items(numbers, limit, characters);
    }

    private List<HistoryItem> items(Iterable<Long> numbers, int limit, long characters) {
        List<HistoryItem> items = new ArrayList<>();
        long left = characters;
        for (long number : numbers) {
            if (items.size() == limit || left <= 0) {
                break;
            }
            items.add(item(number));
            left -= items.getLast().text().length();
        }
        return List.copyOf(items);
    }

    @Override
    public synchronized List<StoredReply> repliesAbout(String session, long number, String id) {
        return numbersOf(session).tailSet(number).stream()
                .map(replies::get)
                .filter(reply -> reply != null && reply.aboutId().equals(id))
                .toList();
    }

    private HistoryItem item(long number) {
        Entry entry = messages.get(number);
        return entry != null
                ? new HistoryItem.Asked(copy(entry))
                : new HistoryItem.Said(requireNonNull(replies.get(number)));
    }

    @Override
    public long writeFile(String id, InputStream content, long limit) throws IOException {
        byte[] bytes =
                ByteStreams.limit(content, LongMath.saturatedAdd(limit, 1)).readAllBytes();
        if (bytes.length <= limit) {
            synchronized (this) {
                files.put(id, bytes);
                looseFiles.add(id);
            }
        }
        return bytes.length;
    }

    @Override
    public synchronized void discardFile(String id) {
        if (looseFiles.remove(id)) {
            files.remove(id);
        }
    }

    @Override
    public synchronized Optional<InputStream> openFile(String id) {
        return Optional.ofNullable(files.get(id)).map(ByteArrayInputStream::new);
    }

    @Override
    public synchronized Optional<String> value(String space, String key) {
        return Optional.ofNullable(valuesOf(space).get(key));
    }

    @Override
    public synchronized SequencedMap<String, String> values(String space, String keyPrefix, int limit) {
        SequencedMap<String, String> found = new LinkedHashMap<>();
        valuesOf(space).tailMap(keyPrefix).entrySet().stream()
                .takeWhile(entry -> entry.getKey().startsWith(keyPrefix))
                .limit(limit)
                .forEach(entry -> found.put(entry.getKey(), entry.getValue()));
        return found;
    }

    @Override
    public synchronized long countValues(String space) {
        return valuesOf(space).size();
    }

    @Override
    public synchronized List<String> lastValues(String space, int limit) {
        return valuesOf(space).descendingMap().values().stream().limit(limit).toList();
    }

    @Override
    public synchronized List<String> spaces(String prefix) {
        return values.keySet().stream()
                .filter(space -> space.startsWith(prefix) && !valuesOf(space).isEmpty())
                .sorted()
                .toList();
    }

    @Override
    public void purge() {}

    @Override
    public synchronized long logSize(String space) {
        return logOf(space).size();
    }

    @Override
    public synchronized List<String> log(String space, long before, int limit) {
        return logOf(space).headMap(before, false).descendingMap().values().stream()
                .limit(limit)
                .toList();
    }

    @Override
    public synchronized void close() {
        List.copyOf(looseFiles).forEach(this::discardFile);
    }

    private record Shard(String owner, long epoch, long lastCommit) {}
}
