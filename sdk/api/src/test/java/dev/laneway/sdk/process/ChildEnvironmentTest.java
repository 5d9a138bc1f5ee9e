package dev.laneway.sdk.process;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.sdk.net.Network;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ChildEnvironmentTest {
    private static final String WITH_LOGIN = "http://me:secret@proxy.test:3128";
    private static final ChildCommand COMMAND = ChildCommand.of("agent", List.of());

    @Test
    void aChildGetsTheProxyInBothSpellingsWithoutItsLoginAndNeverForLoopback() {
        assertThat(environment(COMMAND, Map.of("HTTPS_PROXY", WITH_LOGIN, "no_proxy", "a.test  .b.test")))
                .isEqualTo(Map.of(
                        "HTTPS_PROXY", "http://proxy.test:3128",
                        "https_proxy", "http://proxy.test:3128",
                        "NO_PROXY", "a.test,.b.test,localhost,127.0.0.1,::1",
                        "no_proxy", "a.test,.b.test,localhost,127.0.0.1,::1",
                        "NODE_USE_ENV_PROXY", "1"));
        assertThat(environment(COMMAND, Map.of("NO_PROXY", "a.test"))).isEmpty();
    }

    @Test
    void anAddedVariableReplacesBothSpellings() {
        ChildCommand trusted = COMMAND.withEnvironment(Map.of("HTTPS_PROXY", WITH_LOGIN));

        assertThat(environment(trusted, Map.of("HTTPS_PROXY", WITH_LOGIN)))
                .containsEntry("HTTPS_PROXY", WITH_LOGIN)
                .doesNotContainKey("https_proxy");
    }

    @Test
    void nodeGetsTheCertificatesUnlessItHasItsOwn(@TempDir Path directory) throws Exception {
        byte[] root =
                Network.of(Map.of()).trustManager().getAcceptedIssuers()[0].getEncoded();
        String file = Files.write(directory.resolve("root"), root).toString();

        assertThat(environment(COMMAND, Map.of("SSL_CERT_FILE", file))).containsEntry("NODE_EXTRA_CA_CERTS", file);
        assertThat(environment(COMMAND, Map.of("SSL_CERT_FILE", file, "NODE_EXTRA_CA_CERTS", "own.pem")))
                .containsEntry("NODE_EXTRA_CA_CERTS", "own.pem");
    }

    private static Map<String, String> environment(ChildCommand command, Map<String, String> gateways) {
        return command.environment(gateways, Network.of(gateways));
    }
}
