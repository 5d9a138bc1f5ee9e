package dev.laneway.gateway.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DoctorTokensTest extends CommandFixture {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            host: '0.0.0.0', auth: { token: 'a' }          | gateway.auth.token has fewer than 16 characters
            auth: { token: '123456789012345' }             | gateway.auth.token has fewer than 16 characters
            auth: { token: '' }                            | gateway.auth.token is empty
            auth: { clients: { ana: { token: 'short' } } } | gateway.auth.clients.ana.token has fewer than 16
            auth: { metricsToken: 'short' }                | gateway.auth.metricsToken has fewer than 16
            port: 70000                                    | gateway.port must be
            """)
    void doctorFailsWhatServeWouldRefuseAndEveryShortToken(String gateway, String words) throws IOException {
        configure("{ gateway: { " + gateway + " } }");

        Result result = run("doctor");

        assertThat(result.status()).isEqualTo(1);
        assertThat(result.out()).containsPattern("FAIL +(gateway|config) .*" + words);
    }

    @Test
    void doctorChecksTheKeptTokenAndMakesNone() throws IOException {
        assertThat(run("doctor").status()).isZero();
        assertThat(home.location().resolve("admin-token")).doesNotExist();

        Files.writeString(home.location().resolve("admin-token"), "short\n");
        assertThat(run("doctor").out()).containsPattern("FAIL +gateway .*admin-token has fewer than 16");
    }
}
