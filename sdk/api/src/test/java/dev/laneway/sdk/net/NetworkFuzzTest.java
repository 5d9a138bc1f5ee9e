package dev.laneway.sdk.net;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.fuzz.Fuzz;
import dev.laneway.sdk.SetupException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Nothing here makes a connection, or looks a name up. */
class NetworkFuzzTest {
    private static final List<String> PROXIES =
            List.of("http://me:hunter2@proxy.test:3128/", "[fd00::1]:8080", "a%5Cme:hunter2%40@p");
    private static final List<String> EXCEPTIONS = List.of(
            "a.test, .b.test:443 *.c.test",
            "192.0.2.0/25;2001:db8::/32",
            "192.0.2.*|[2001:db8::7]:8443",
            "*".repeat(40) + "a*x");
    private static final List<URI> TARGETS = Stream.of(
                    "https://api.of.a.long.name.example.test/v1", "wss://192.0.2.7", "https://[2001:db8::7]:8443")
            .map(URI::create)
            .toList();

    @Test
    void aProxyIsReadOrRefusedWithoutItsPassword() throws Exception {
        assertThat(Fuzz.run(500, mutator -> mutator.text(mutator.pick(PROXIES)), proxy -> outcomeOf(proxy, "")))
                .containsExactly("read", "refused");
    }

    @Test
    void exceptionsAreReadOrRefused() throws Exception {
        assertThat(Fuzz.run(500, mutator -> mutator.text(mutator.pick(EXCEPTIONS)), list -> outcomeOf("p:1", list)))
                .containsExactly("read", "refused");
    }

    @Test
    void aCertificateIsTrustedOrRefusedByItsFile(@TempDir Path directory) throws Exception {
        byte[] der = Network.of(Map.of()).trustManager().getAcceptedIssuers()[0].getEncoded();
        String pem = "# A root\n-----BEGIN CERTIFICATE-----\n%s\n-----END CERTIFICATE-----\n"
                .formatted(Base64.getMimeEncoder().encodeToString(der));
        Path file = directory.resolve("roots.pem");

        assertThat(Fuzz.run(
                        200,
                        mutator -> mutator.oneIn(2)
                                ? mutator.bytes(der)
                                : mutator.text(pem.repeat(2)).getBytes(UTF_8),
                        content -> outcomeOf(Files.write(file, content))))
                .containsExactly("read", "refused");
    }

    private static String outcomeOf(Path certificates) {
        try {
            Network network = Network.of(Map.of("SSL_CERT_FILE", certificates.toString()));
            assertThat(network.trustManager().getAcceptedIssuers()).isNotEmpty();
            return "read";
        } catch (SetupException refusal) {
            assertThat(refusal.getMessage()).contains(certificates.toString());
            return "refused";
        }
    }

    private static String outcomeOf(String proxy, String exceptions) {
        Network network;
        try {
            network = Network.of(Map.of("HTTPS_PROXY", proxy, "NO_PROXY", exceptions));
        } catch (SetupException refusal) {
            assertThat(refusal.getMessage()).contains("_PROXY").doesNotContain("hunter2");
            return "refused";
        }
        for (URI target : TARGETS) {
            assertThat(network.proxyAuthorization(target).isEmpty()
                            || network.proxyFor(target).isPresent())
                    .as("only a proxy gets the login")
                    .isTrue();
        }
        return "read";
    }
}
