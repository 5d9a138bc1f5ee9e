package dev.laneway.core.internal.channel;

import dev.laneway.core.api.PairingAdmin;
import dev.laneway.core.internal.account.Accounts;
import dev.laneway.core.internal.commit.CommitLoop;
import dev.laneway.core.internal.commit.Numbers;
import dev.laneway.core.internal.commit.Transaction;
import dev.laneway.core.internal.delivery.Outbox;
import dev.laneway.core.internal.documents.Documents;
import dev.laneway.core.message.AccountId;
import dev.laneway.core.message.Excerpts;
import dev.laneway.core.store.Store;
import dev.laneway.core.time.Timekeeper;
import dev.laneway.sdk.Route;
import dev.laneway.sdk.Sender;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The codes that strangers were given, and the people whom an operator has let in with one. An account's node changes them. */
@Singleton
public final class Pairing implements PairingAdmin {
    private static final Logger LOG = LoggerFactory.getLogger(Pairing.class);
    private static final Duration VALID_FOR = Duration.ofHours(1);

    /** For each account. Beyond it the oldest code makes room, so that strangers cannot keep a colleague from getting one. */
    private static final int MAX_PENDING = 200;

    /** Without the characters that people mix up. */
    private static final String ALPHABET = "ABCDEFGHJKLMNPQRSTUVWXYZ23456789";

    private static final int CODE_LENGTH = 8;

    private final Documents<Request> requests;
    private final Documents<Request> denied;
    private final Members members;
    private final Revocations revocations;
    private final Accounts accounts;
    private final Numbers numbers;
    private final Outbox outbox;
    private final Timekeeper time;

    /** Held from reading the store to committing, so that each change sees the one before it. */
    private final ReentrantLock changing = new ReentrantLock();

    @Inject
    Pairing(
            Store store,
            Members members,
            Revocations revocations,
            Accounts accounts,
            Numbers numbers,
            Outbox outbox,
            Timekeeper time) {
        this.requests = new Documents<>(store, "pairing-requests", Request.class);
        this.denied = new Documents<>(store, "pairing-denied", Request.class);
        this.members = members;
        this.revocations = revocations;
        this.accounts = accounts;
        this.numbers = numbers;
        this.outbox = outbox;
        this.time = time;
        accounts.serve(PairingCalls.class, OfAccount::new);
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
        return find(code)
                .flatMap(request ->
                        CommitLoop.await(at(request.route().channel()).approve(request.code())));
    }

    private Member approve(Request request) {
        Route route = request.route();
        Member member = new Member(route.channel(), request.sender(), time.wallClock());
        commit(route.channel(), transaction -> {
            transaction.write(requests.remove(request.code()));
            transaction.write(members.add(member));
            outbox.add(transaction, numbers.next(), route, "You are let in. Please send your message again.");
        });
        return member;
    }

    @Override
    public Optional<Request> deny(String code) {
        return find(code)
                .flatMap(request ->
                        CommitLoop.await(at(request.route().channel()).deny(request.code())));
    }

    private Request deny(Request request) {
        commit(request.route().channel(), transaction -> {
            transaction.write(requests.remove(request.code()));
            transaction.write(denied.put(request.code(), request));
        });
        return request;
    }

    private Optional<Request> find(String code) {
        return requests.get(code.replaceAll("[\\s-]", "").toUpperCase(Locale.ROOT))
                .filter(this::isValid);
    }

    @Override
    public boolean revoke(String channel, String senderId) {
        List<Member> approvals = members.all().stream()
                .filter(member -> (member.channel().equals(channel)
                                || AccountId.of(member.channel()).channel().equals(channel))
                        && member.sender().id().equals(senderId))
                .toList();
        approvals.forEach(member -> CommitLoop.await(at(member.channel()).remove(member)));
        // Also for somebody who is no member, so that a revocation which a crash has cut can be repeated.
        revocations.enforceFor(senderId);
        return !approvals.isEmpty();
    }

    /** Sends a stranger a code, unless they were given one within the hour. */
    void offer(Route route, Sender sender) {
        exclusively(() -> {
            List<Request> open = requests.all();
            List<Request> refused = denied.all();
            if (Stream.concat(validAt(route, open), validAt(route, refused))
                    .anyMatch(it -> it.sender().id().equals(sender.id()))) {
                return false;
            }
            List<Request> obsolete = Stream.concat(
                            expired(open),
                            validAt(route, open)
                                    .sorted(Comparator.comparingLong(Request::expiresAt)
                                            .reversed())
                                    .skip(MAX_PENDING - 1))
                    .toList();
            Request request = new Request(newCode(), route, sender, time.wallClock() + VALID_FOR.toMillis());
            commit(route.channel(), transaction -> {
                obsolete.forEach(old -> transaction.write(requests.remove(old.code())));
                expired(refused).forEach(old -> transaction.write(denied.remove(old.code())));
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

    private Stream<Request> validAt(Route route, List<Request> all) {
        return all.stream()
                .filter(request -> isValid(request) && request.route().channel().equals(route.channel()));
    }

    private Stream<Request> expired(List<Request> all) {
        return all.stream().filter(request -> !isValid(request));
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

    private void commit(String account, Consumer<Transaction> job) {
        CommitLoop.await(accounts.commitsOf(account).attempt(job));
    }

    private PairingCalls at(String account) {
        return accounts.at(account, PairingCalls.class);
    }

    private <T> T exclusively(Supplier<T> change) {
        changing.lock();
        try {
            return change.get();
        } finally {
            changing.unlock();
        }
    }

    interface PairingCalls {
        CompletableFuture<Optional<Member>> approve(String code);

        CompletableFuture<Optional<Request>> deny(String code);

        CompletableFuture<Boolean> remove(Member member);
    }

    private final class OfAccount implements PairingCalls {
        private final String account;

        OfAccount(String account) {
            this.account = account;
        }

        @Override
        public CompletableFuture<Optional<Member>> approve(String code) {
            return change(() -> find(code).map(Pairing.this::approve));
        }

        @Override
        public CompletableFuture<Optional<Request>> deny(String code) {
            return change(() -> find(code).map(Pairing.this::deny));
        }

        @Override
        public CompletableFuture<Boolean> remove(Member member) {
            return change(() -> {
                commit(account, transaction -> transaction.write(members.remove(member)));
                return true;
            });
        }

        private <T> CompletableFuture<T> change(Supplier<T> change) {
            return accounts.apart(() -> exclusively(change));
        }
    }
}
