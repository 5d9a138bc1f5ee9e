package dev.laneway.core.internal.channel;

import dev.laneway.core.api.PairingAdmin;
import dev.laneway.core.internal.commit.CommitLoop;
import dev.laneway.core.internal.commit.Commits;
import dev.laneway.core.internal.commit.Numbers;
import dev.laneway.core.internal.commit.Transaction;
import dev.laneway.core.internal.delivery.Outbox;
import dev.laneway.core.internal.documents.Documents;
import dev.laneway.core.message.Excerpts;
import dev.laneway.core.message.Keys;
import dev.laneway.core.store.Store;
import dev.laneway.core.time.Timekeeper;
import dev.laneway.sdk.Route;
import dev.laneway.sdk.Sender;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The codes that strangers were given, and the people whom an operator has let in with one. */
@Singleton
public final class Pairing implements PairingAdmin {
    private static final Logger LOG = LoggerFactory.getLogger(Pairing.class);
    private static final Duration VALID_FOR = Duration.ofHours(1);

    /** For each channel. Strangers beyond that get no answer, so they cannot make the bot flood anybody. */
    private static final int MAX_PENDING = 3;

    /** Without the characters that people mix up. */
    private static final String ALPHABET = "ABCDEFGHJKLMNPQRSTUVWXYZ23456789";

    private static final int CODE_LENGTH = 8;

    private final Documents<Request> requests;
    private final Documents<Member> members;
    private final Commits commits;
    private final Numbers numbers;
    private final Outbox outbox;
    private final Timekeeper time;

    /** Held from reading the store to committing, so that each change sees the one before it. */
    private final ReentrantLock changing = new ReentrantLock();

    @Inject
    Pairing(Store store, Commits commits, Numbers numbers, Outbox outbox, Timekeeper time) {
        this.requests = new Documents<>(store, "pairing-requests", Request.class);
        this.members = new Documents<>(store, "pairing-members", Member.class);
        this.commits = commits;
        this.numbers = numbers;
        this.outbox = outbox;
        this.time = time;
    }

    @Override
    public List<Request> pending() {
        return requests.all().stream().filter(this::isValid).toList();
    }

    @Override
    public List<Member> members() {
        return members.all();
    }

    @Override
    public Optional<Member> approve(String code) {
        String typed = code.replaceAll("[\\s-]", "");
        return exclusively(() -> pending().stream()
                .filter(request -> request.code().equalsIgnoreCase(typed))
                .findFirst()
                .map(this::approve));
    }

    private Member approve(Request request) {
        Member member = new Member(request.route().channel(), request.sender(), time.wallClock());
        commit(transaction -> {
            transaction.write(requests.remove(request.code()));
            transaction.write(
                    members.put(Keys.join(member.channel(), member.sender().id()), member));
            outbox.add(transaction, numbers.next(), request.route(), "You are let in. Please send your message again.");
        });
        return member;
    }

    @Override
    public boolean revoke(String channel, String senderId) {
        return exclusively(() -> {
            boolean member = isMember(channel, senderId);
            if (member) {
                commit(transaction -> transaction.write(members.remove(Keys.join(channel, senderId))));
            }
            return member;
        });
    }

    boolean isMember(String channel, String senderId) {
        return members.get(Keys.join(channel, senderId)).isPresent();
    }

    /** Sends a stranger a code, unless they have a valid one or too many are pending. */
    void offer(Route route, Sender sender) {
        exclusively(() -> {
            List<Request> all = requests.all();
            List<Request> pending = all.stream()
                    .filter(request ->
                            isValid(request) && request.route().channel().equals(route.channel()))
                    .toList();
            if (pending.size() >= MAX_PENDING
                    || pending.stream().anyMatch(it -> it.sender().id().equals(sender.id()))) {
                return false;
            }
            Request request = new Request(newCode(), route, sender, time.wallClock() + VALID_FOR.toMillis());
            commit(transaction -> {
                all.stream()
                        .filter(old -> !isValid(old))
                        .forEach(old -> transaction.write(requests.remove(old.code())));
                transaction.write(requests.put(request.code(), request));
                outbox.add(transaction, numbers.next(), route, invitation(request));
            });
            LOG.info(
                    "{} on {} asks to be let in; see `laneway pair list`",
                    Excerpts.oneLine(sender.id(), 64),
                    route.channel());
            return true;
        });
    }

    private static String invitation(Request request) {
        return "This bot does not know you yet. Your id is `"
                + Excerpts.oneLine(request.sender().id(), 64)
                + "`. Within the hour, its operator can let you in with:\n\n`laneway pair approve " + request.code()
                + "`";
    }

    private boolean isValid(Request request) {
        return time.wallClock() < request.expiresAt();
    }

    private static String newCode() {
        return new SecureRandom()
                .ints(CODE_LENGTH, 0, ALPHABET.length())
                .mapToObj(index -> ALPHABET.substring(index, index + 1))
                .collect(Collectors.joining());
    }

    private void commit(Consumer<Transaction> job) {
        CommitLoop.await(commits.attempt(job));
    }

    private <T> T exclusively(Supplier<T> change) {
        changing.lock();
        try {
            return change.get();
        } finally {
            changing.unlock();
        }
    }
}
