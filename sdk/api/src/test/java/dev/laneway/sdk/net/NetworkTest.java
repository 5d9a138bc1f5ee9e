package dev.laneway.sdk.net;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.laneway.sdk.SetupException;
import java.io.IOException;
import java.net.ProxySelector;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.Map;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Reading the variables. Nothing here makes a connection. */
class NetworkTest {
    private static final String TARGET = "https://api.example.test/v1";

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            http://proxy.test:3128          | proxy.test:3128 |
            proxy.test:3128                 | proxy.test:3128 |
            ' HTTP://proxy.test:3128/ '     | proxy.test:3128 |
            "http://proxy.test:3128"        | proxy.test:3128 |
            http://my_proxy                 | my_proxy:80     |
            http://[fd00::1]:3128           | [fd00::1]:3128  |
            me:secret@proxy.test:1          | proxy.test:1    | me:secret
            http://me@proxy.test:1          | proxy.test:1    | me:
            http://a%5Cme:p%40%C3%A4@p:1/   | p:1             | a\\me:p@ä
            http://me@corp:a@b#c/d:e+f%@p:1 | p:1             | me@corp:a@b#c/d:e+f%
            """)
    void anAddressIsReadAsPeopleTypeIt(String value, String proxy, String login) {
        Network network = Network.of(Map.of("HTTPS_PROXY", value));

        assertThat(proxyOf(network, TARGET)).isEqualTo(proxy);
        assertThat(network.proxyAuthorization(URI.create(TARGET))
                        .map(header -> new String(Base64.getDecoder().decode(header.replace("Basic ", "")), UTF_8))
                        .orElse(null))
                .isEqualTo(login);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            http://me:hunter2                     | not a proxy's address
            http://me:hunter2@                    | not a proxy's address
            http://me:hunter2@proxy test:1        | not a proxy's address
            http://me:hunter2@proxy.test/wpad.pac | not a proxy's address
            http://me:hunter2@proxy.test:70000    | port
            socks5://me:hunter2@proxy.test:1080   | must begin with http://
            https://me:hunter2@proxy.test:3128    | must begin with http://
            """)
    void aBadAddressIsRefusedWithoutBeingQuoted(String value, String cause) {
        assertThatThrownBy(() -> Network.of(Map.of("https_proxy", value)))
                .isInstanceOf(SetupException.class)
                .hasMessageStartingWith("https_proxy ")
                .hasMessageContaining(cause)
                .hasMessageNotContaining("hunter2")
                .hasNoCause();
    }

    @Test
    void eachSchemeHasItsOwnProxyAndLoginAndLowerCaseWinsUnlessBlank() {
        Network network = Network.of(Map.of(
                "https_proxy",
                "me:secret@lower:1",
                "HTTPS_PROXY",
                "upper:1",
                "http_proxy",
                " ",
                "HTTP_PROXY",
                "plain:2"));

        assertThat(proxyOf(network, TARGET)).isEqualTo("lower:1");
        assertThat(proxyOf(network, "wss://example.test")).isEqualTo("lower:1");
        assertThat(proxyOf(network, "http://example.test")).isEqualTo("plain:2");
        assertThat(network.proxyAuthorization(URI.create("http://example.test")))
                .isEmpty();
        assertThat(proxyOf(Network.of(Map.of("HTTPS_PROXY", "p:1")), "http://example.test"))
                .isEqualTo("direct");
        assertThat(network.toString())
                .contains("lower:1 from https_proxy", "plain:2")
                .doesNotContain("secret");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ''                       | localhost:8443         | true
            ''                       | App.Localhost.         | true
            ''                       | 127.8.9.10             | true
            ''                       | [::1]                  | true
            ''                       | 0.0.0.0                | true
            ''                       | 127.0.0.1.example.test | false
            *                        | example.test           | true
            'a.test , Example.TEST,' | example.test           | true
            a.test example.test      | api.example.test       | true
            example.test             | badexample.test        | false
            example.test             | example-test           | false
            .example.test            | example.test           | true
            *.example.test           | a.b.example.test.      | true
            https://example.test/    | example.test           | true
            example.test:443         | example.test           | true
            example.test:8443        | example.test           | false
            example.test:8443        | example.test:8443      | true
            192.0.2.1                | 192.0.2.1              | true
            192.0.2.1                | 192.0.2.10             | false
            192.0.2.*                | 192.0.2.10             | true
            2.*                      | 192.0.2.10             | false
            192.0.2.0/25             | 192.0.2.127            | true
            192.0.2.0/25             | 192.0.2.128            | false
            192.0/16                 | 192.0.2.1              | true
            0.0.0.0/0                | example.test           | false
            2001:db8::/32            | [2001:db8::7]          | true
            2001:db8::/32            | 192.0.2.1              | false
            2001:db8:0::7            | [2001:db8::7]          | true
            [2001:db8::7]:8443       | [2001:db8::7]          | false
            """)
    void loopbackAndListedHostsAreReachedDirectlyAndGetNoLogin(String list, String host, boolean direct) {
        Network network = Network.of(Map.of("HTTPS_PROXY", "me:secret@p:1", "NO_PROXY", list));

        assertThat(proxyOf(network, "https://" + host)).isEqualTo(direct ? "direct" : "p:1");
        assertThat(network.proxyAuthorization(URI.create("https://" + host)).isEmpty())
                .isEqualTo(direct);
    }

    @ParameterizedTest
    @ValueSource(strings = {"192.0.2.0/33", "example.test/8", "example.test:http", "me:secret@p:1"})
    void aBadExceptionIsRefusedOnlyWhereThereIsAProxy(String entry) {
        assertThatThrownBy(() -> Network.of(Map.of("HTTPS_PROXY", "p:1", "NO_PROXY", "a.test," + entry)))
                .hasMessageStartingWith("Entry 2 of NO_PROXY")
                .hasMessageNotContaining("secret");
        assertThat(proxyOf(Network.of(Map.of("NO_PROXY", entry)), TARGET)).isEqualTo("direct");
    }

    @Test
    void aSystemPropertyOutranksTheVariableAndGetsNoneOfItsLogin() {
        Network network = Network.of(Map.of("HTTPS_PROXY", "me:secret@p:1"));
        System.setProperty("https.proxyHost", "property.test");
        try {
            assertThat(proxyOf(network, TARGET)).isEqualTo("property.test:443");
            assertThat(proxyOf(Network.of(Map.of()), TARGET)).isEqualTo("property.test:443");
            assertThat(network.proxyAuthorization(URI.create(TARGET))).isEmpty();
        } finally {
            System.clearProperty("https.proxyHost");
        }
    }

    @ParameterizedTest
    @CsvSource({
        ", does not exist",
        "'', holds no certificate",
        "hello, other than whole certificates",
        "'-----BEGIN CERTIFICATE-----\nMII', other than whole certificates"
    })
    void anUnusableCertificateFileIsNamed(String content, String cause, @TempDir Path directory) throws IOException {
        Path file = directory.resolve("roots.pem");
        if (content != null) {
            Files.writeString(file, content);
        }

        assertThatThrownBy(() -> Network.of(Map.of("SSL_CERT_FILE", file.toString())))
                .isInstanceOf(SetupException.class)
                .hasMessageContainingAll("SSL_CERT_FILE", file.toString(), cause);
    }

    @Test
    void theFileAddsToTheJvmsRootsAndChangesNoDefault(@TempDir Path home) throws Exception {
        var jvmRoots = Network.of(Map.of()).trustManager().getAcceptedIssuers();
        Files.write(home.resolve("one.der"), jvmRoots[0].getEncoded());
        SSLContext context = SSLContext.getDefault();
        ProxySelector selector = ProxySelector.getDefault();

        Network network =
                Network.of(Map.of("SSL_CERT_FILE", "~/one.der", "HOME", home.toString(), "HTTPS_PROXY", "me:x@p:1"));
        network.httpClient().build().close();

        assertThat(network.trustManager().getAcceptedIssuers())
                .hasSizeGreaterThan(1)
                .contains(jvmRoots);
        assertThat(network.childEnvironment())
                .containsEntry("NODE_EXTRA_CA_CERTS", home.resolve("one.der").toString());
        assertThat(SSLContext.getDefault()).isSameAs(context);
        assertThat(ProxySelector.getDefault()).isSameAs(selector);
        assertThat(System.getProperty(Proxies.DISABLED_LOGINS)).isNull();
    }

    private static String proxyOf(Network network, String target) {
        return network.proxyFor(URI.create(target))
                .map(proxy -> proxy.getHostString() + ":" + proxy.getPort())
                .orElse("direct");
    }
}
