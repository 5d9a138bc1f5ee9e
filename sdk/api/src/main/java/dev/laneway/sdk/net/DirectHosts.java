package dev.laneway.sdk.net;

import dev.laneway.sdk.SetupException;
import java.math.BigInteger;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The hosts that no proxy serves: loopback, and what {@code NO_PROXY} lists. It never looks a name up. */
final class DirectHosts {
    private static final String OCTET = "(25[0-5]|2[0-4]\\d|1?\\d?\\d)";
    private static final Pattern IPV4 = Pattern.compile(OCTET + "(\\." + OCTET + "){3}");
    private static final Pattern RANGE = Pattern.compile("(?<address>[^/]+)/(?<bits>\\d{1,3})");
    private static final Pattern HOST =
            Pattern.compile("(?:https?://)?(?<host>[^:/@]+|\\[[^/@]+])(?::(?<port>\\d{1,5}))?/?");

    private final List<String> entries;
    private final List<Predicate<Target>> rules;

    private record Target(String name, Optional<InetAddress> address, int port) {}

    DirectHosts(String variable, String list) {
        entries = Stream.of(list.toLowerCase(Locale.ROOT).split("[\\s,;|]+", -1))
                .filter(entry -> !entry.isEmpty())
                .toList();
        rules = entries.stream()
                .map(entry -> rule(entry)
                        .orElseThrow(() -> new SetupException(
                                "Entry %d of %s is not a host, a host with a port, or a range such as 10.0.0.0/8."
                                        .formatted(entries.indexOf(entry) + 1, variable))))
                .toList();
    }

    boolean contains(String host, int port) {
        String name = host.toLowerCase(Locale.ROOT).replaceFirst("\\.$", "");
        Target target = new Target(name, literal(name), port);
        return name.equals("localhost")
                || name.endsWith(".localhost")
                || target.address()
                        .filter(it -> it.isLoopbackAddress() || it.isAnyLocalAddress())
                        .isPresent()
                || rules.stream().anyMatch(rule -> rule.test(target));
    }

    /** For other programs, which want commas, know "*" only by itself, and do not all leave out loopback. */
    String asVariable() {
        return entries.contains("*")
                ? "*"
                : Stream.concat(entries.stream(), Stream.of("localhost", "127.0.0.1", "::1"))
                        .distinct()
                        .collect(Collectors.joining(","));
    }

    private static Optional<Predicate<Target>> rule(String entry) {
        Matcher range = RANGE.matcher(entry);
        if (range.matches()) {
            return range(range.group("address"), Integer.parseInt(range.group("bits")));
        }
        if (literal(entry).isPresent()) {
            return Optional.of(host(entry));
        }
        Matcher parts = HOST.matcher(entry);
        if (!parts.matches()) {
            return Optional.empty();
        }
        String port = parts.group("port");
        return Optional.of(host(parts.group("host")).and(it -> port == null || it.port() == Integer.parseInt(port)));
    }

    private static Predicate<Target> host(String written) {
        Optional<InetAddress> address = literal(written);
        if (address.isPresent()) {
            return target -> target.address().equals(address);
        }
        String domain = written.replaceAll("^\\*?\\.|\\.$", "");
        // "10.*" means addresses that begin so, and must not take in 192.168.10.1 as if it were a subdomain.
        String subdomains = domain.contains("*") ? "" : "(.+\\.)?";
        Pattern names = Pattern.compile(
                subdomains + Pattern.quote(domain).replaceAll("\\*+", Matcher.quoteReplacement("\\E.*\\Q")));
        return target -> names.matcher(target.name()).matches();
    }

    private static Optional<Predicate<Target>> range(String written, int bits) {
        // macOS writes 169.254/16.
        Optional<byte[]> first = Stream.of("", ".0", ".0.0", ".0.0.0")
                .flatMap(zeros -> literal(written + zeros).stream())
                .findFirst()
                .map(InetAddress::getAddress);
        return first.filter(bytes -> bits <= bytes.length * Byte.SIZE)
                .map(bytes -> target -> target.address()
                        .map(InetAddress::getAddress)
                        .filter(it ->
                                it.length == bytes.length && prefix(it, bits).equals(prefix(bytes, bits)))
                        .isPresent());
    }

    private static BigInteger prefix(byte[] address, int bits) {
        return new BigInteger(1, address).shiftRight(address.length * Byte.SIZE - bits);
    }

    /** The JDK takes what stands in brackets for an IPv6 address, and asks no name server about it. */
    private static Optional<InetAddress> literal(String host) {
        try {
            if (host.contains(":")) {
                return Optional.of(InetAddress.getByName(host.startsWith("[") ? host : "[" + host + "]"));
            }
            return IPV4.matcher(host).matches() ? Optional.of(InetAddress.getByName(host)) : Optional.empty();
        } catch (UnknownHostException notAnAddress) {
            return Optional.empty();
        }
    }
}
