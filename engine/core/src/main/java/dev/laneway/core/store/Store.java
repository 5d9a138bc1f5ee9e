package dev.laneway.core.store;

import dev.laneway.core.message.Entry;
import dev.laneway.core.message.StoredReply;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.SequencedMap;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Everything durable. Any thread may call any method, and each may throw {@link StoreException}.
 *
 * <ul>
 *   <li><b>STORE-1</b> A commit is committed, refused or unknown. If it returns, all its changes would survive a power
 *       cut. If it throws, the {@linkplain StoreException#kind() kind} says whether nothing was written or that is not
 *       known. It is never stored in part.
 *   <li><b>STORE-2</b> A commit with any but its shard's newest epoch is refused as fenced.
 *   <li><b>STORE-3</b> Raising an epoch settles every earlier commit of that shard: the new epoch names the last one
 *       that was stored, and no other will ever be.
 *   <li><b>STORE-4</b> No number is reserved twice, and each range lies above all earlier ones.
 *   <li><b>STORE-5</b> A read sees every commit that has returned. Neither a read nor the writing of a file delays a
 *       commit.
 *   <li><b>STORE-6</b> A file is kept from the commit that adds it until the commit that removes it. One that no commit
 *       adds is removed by {@link #discardFile}, or once the process that wrote it has ended, by the next start
 *       at the latest.
 *   <li><b>STORE-7</b> Once {@link #purge} has returned, nothing that earlier commits removed or replaced is in any of
 *       the store's files. A database server's files are beyond its clients' reach, so there it is only never read again.
 * </ul>
 */
public interface Store extends AutoCloseable {
    /** Takes a shard from whoever had it, and raises its epoch. Shards need not be numbered from zero. */
    Epoch claim(int shard, String owner);

    /** As {@link #claim}, but refused as fenced if another owner has claimed the shard since. */
    Epoch renew(int shard, String owner);

    /**
     * Applies the changes in order. With none, it still writes, and so shows whether the store can.
     *
     * @param sequence above that of the shard's last commit
     */
    void commit(Epoch epoch, long sequence, List<Change> changes);

    /** Takes this many numbers from the stored counter, for good, and returns the first. A new store begins at one. */
    long reserveNumbers(int count);

    /** Shows each message that has no outcome yet, by rising number, without holding them all. */
    void scanOpen(Consumer<OpenMessage> visitor);

    /** Reads all that a group of jobs will ask for, at once. */
    Lookup lookUp(Set<String> sessionKeys, Set<String> seenKeys);

    /** The key of the session that a message is in. */
    Optional<String> sessionOf(long number);

    List<RunRecord> openRuns();

    /** The number of the message that came with this id, if the id is remembered. */
    OptionalLong seen(String key);

    /** When the oldest remembered id was seen. */
    OptionalLong oldestSeen();

    Optional<Entry> message(long number);

    Optional<SessionRecord> session(String key);

    /** The most recently updated sessions whose keys begin with the prefix, newest first. */
    List<SessionRecord> sessions(String keyPrefix, int offset, int limit);

    /**
     * Shows the sessions that {@link #sessions} would list, in its order, for as long as the visitor answers true. It does
     * not hold them all, and the visitor must not call the store.
     *
     * @param withTasks if not, the session of a background task is left out unless a person has written in it
     */
    void scanSessions(String keyPrefix, boolean withTasks, Predicate<SessionSummary> visitor);

    /** One session, as {@link #scanSessions} shows it. */
    Optional<SessionSummary> summary(String key);

    /** The sessions in which a person has written, whom {@link dev.laneway.core.message.Requester#owner()} names. */
    List<String> sessionsOf(String owner);

    /** The numbers of such a person's last messages, greatest first. Its cost does not grow with the history. */
    List<Long> messagesOf(String owner, int limit);

    /** The steps of a message, in the order in which they were added. */
    List<TraceStep> steps(long number);

    /**
     * The last messages and replies of a session whose numbers are from {@code since} to below {@code before}, oldest first.
     *
     * @param characters once the items hold this much text, no older one is read
     */
    List<HistoryItem> history(String session, long since, long before, int limit, long characters);

    default List<HistoryItem> history(String session, long since, int limit, long characters) {
        return history(session, since, Long.MAX_VALUE, limit, characters);
    }

    /**
     * The first messages and replies with a number above {@code after}, by rising number.
     *
     * @param session null for those of all sessions
     * @param characters once the items hold this much text, no later one is read
     */
    List<HistoryItem> historyAfter(@Nullable String session, long after, int limit, long characters);

    /** The replies about the message with this id and this number, oldest first. */
    List<StoredReply> repliesAbout(String session, long number, String id);

    /**
     * Writes a file so that it would survive a power cut, and returns its size. It reads at most one byte over the limit,
     * and keeps nothing of such a file.
     *
     * @param id new, and made of at most 64 small letters, digits and hyphens, as a UUID is
     * @throws IOException if the content cannot be read
     */
    long writeFile(String id, InputStream content, long limit) throws IOException;

    /** Removes a file, unless a commit has added it. */
    void discardFile(String id);

    /** The caller closes the result. */
    Optional<InputStream> openFile(String id);

    Optional<String> value(String space, String key);

    /** The first values of a space whose keys begin with the prefix, in the order of their keys. */
    SequencedMap<String, String> values(String space, String keyPrefix, int limit);

    long countValues(String space);

    /** The last values of a space, greatest key first. */
    List<String> lastValues(String space, int limit);

    /** The names of the spaces that have a value and begin with the prefix, in order. */
    List<String> spaces(String prefix);

    long logSize(String space);

    /** The last entries of a log that have an index below {@code before}, newest first. */
    List<String> log(String space, long before, int limit);

    /** Leaves no trace of what has been removed. It may take as long as copying the store, and commits wait meanwhile. */
    void purge();

    @Override
    void close();
}
