package dev.laneway.core.config;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SecretsTest {
    private final Secrets secrets = new Secrets();

    private String masked(String settings, String text) {
        secrets.addAllIn(ConfigFile.parse("{ a: { " + settings + " } }", "test"));
        return secrets.mask(text);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            apiKey: ' sk-abc123xyz '                               | sk-abc123xyz
            botToken: '4711:AAHdqTcvCH1vGWJxfSeo'                  | AAHdqTcvCH1vGWJxfSeo
            fallbacks: [{ apiKey: 'second-key-2' }]                | second-key-2
            password: 'correct horse battery'                      | correct horse battery
            password: 1234567890                                   | 1234567890
            env: { AWS_SECRET_ACCESS_KEY: '/Jalr+XUtn' }           | %2FJalr%2BXUtn
            env: { STRIPE_KEY: 'rk_live_51Hq2Lmw9Xz' }             | rk_live_51Hq2Lmw9Xz
            env: { DATABASE_URL: 'postgres://me:p%40ss-w0rd@db/x' } | p@ss-w0rd
            headers: { Authorization: 'Bearer abc.def.123' }       | abc.def.123
            args: ['--api-key', 'abc-def-123']                     | abc-def-123
            args: ['--token=abc-def-123']                          | abc-def-123
            args: ['--header', 'X-Api-Key: abc-def-123']           | abc-def-123
            url: 'https://example.org/mcp?team=a&token=abc-def-123' | abc-def-123
            url: 'https://example.org/hook/Xk29dLq0Zp4mW7vB1nR8sT' | Xk29dLq0Zp4mW7vB1nR8sT
            secret: 'a"b-c-d-1234'                                 | a\\"b-c-d-1234
            """)
    void aSecretIsFoundWherePeoplePutIt(String settings, String shown) {
        assertThat(masked(settings, "(" + shown + ")")).isEqualTo("(***)");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            apiKey: 'none'                                      | none
            apiKey: 'lm-studio'                                 | lm-studio
            apiKey: 'sk-no-key-required'                        | sk-no-key-required
            url: 'postgres://postgres:postgres@db/app'          | postgres
            model: 'big-model-2026-01-01'                       | big-model-2026-01-01
            baseUrl: 'https://example.org/big-model-2026-01-01' | big-model-2026-01-01
            tokensPerDay: '10000000'                            | 10000000
            sessionKey: 'agent:main:direct:4711'                | agent:main:direct:4711
            env: { PROJECT_KEY: 'WEBSHOP-EU' }                  | WEBSHOP-EU
            env: { APP_CREDENTIALS: '/dev/null' }               | /dev/null
            args: ['--root', 'project-files-2026']              | project-files-2026
            """)
    void whatIsNoSecretStays(String settings, String text) {
        assertThat(masked(settings, text)).isEqualTo(text);
    }

    @Test
    void secretsThatOverlapOrContainEachOtherLeaveNoRest() {
        secrets.add("aaaa-1111");
        secrets.add("aaaa-1111-bbbb");
        secrets.add("bbbb-2222");

        assertThat(secrets.mask("<aaaa-1111-bbbb-2222> aaaa-1111aaaa-1111")).isEqualTo("<***> ******");
    }

    @Test
    void aKeyThatWasReplacedStaysMasked() {
        secrets.addAllIn(Map.of("MODEL_API_KEY", "old-key-123", "PWD", "/some/where"));

        assertThat(masked("apiKey: 'new-key-456'", "old-key-123 new-key-456 /some/where"))
                .isEqualTo("*** *** /some/where");
    }
}
