package dev.laneway.postgres;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.laneway.sdk.SetupException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PostgresSettingsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ' jdbc:postgresql://db/app/ '                         | db/app                  |     |
            postgres://ana:p%40ss+@db:5433/app?sslmode=require    | db:5433/app?sslmode=require | ana | p@ss+
            postgresql://ana:50%/a@b?c@db/app                     | db/app                  | ana | 50%/a@b?c
            jdbc:postgresql://db/app?user=a@b&password=p%26q&ssl  | db/app?ssl              | a@b | p&q
            postgres://db/app?sslMode=verify-full&ssl_root_cert=a | db/app?sslmode=verify-full&sslrootcert=a | |
            postgres://db/app?channel_binding=require&&User=ana   | db/app?channelBinding=require | ana |
            postgres://db/app?sslpassword=50%x                    | db/app?sslpassword=50%25x |   |
            postgres://db/app?socketFactory=a.B&its_own=1         | db/app?socketFactory=a.B&its_own=1 | |
            jdbc:postgresql://[::1]:1,db_2/app                    | [::1]:1,db_2/app        |     |
            """)
    void aUrlIsTakenAsPeopleWriteItAndKeepsNoPassword(String written, String place, String user, String password) {
        PostgresSettings settings = new PostgresSettings(written, null, null);
        assertThat(settings.url()).isEqualTo("jdbc:postgresql://" + place);
        assertThat(settings.user()).isEqualTo(user);
        assertThat(settings.password()).isEqualTo(password);
        assertThat(new PostgresSettings(written, "other", "kept").password()).isEqualTo("kept");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "db/app?password=hidden",
                "jdbc:mysql://u:hidden@db/app",
                "postgres://u:hidden@db",
                "postgres://db:99999/app?sslpassword=hidden",
                "postgres://db/50%x?sslpassword=hidden",
                "postgres://db:0/app?sslpassword=hidden",
                "postgres://db:65536/app?sslpassword=hidden",
                "postgres://db/app?password=half&hidden",
                "postgres://db/app?useSSL=true&password=hidden",
                "postgres://db/app?ssl=require&password=hidden",
                "postgres://db/a/b?password=hidden"
            })
    void anotherUrlIsRefusedWithoutBeingRepeated(String written) {
        assertThatThrownBy(() -> new PostgresSettings(written, null, null))
                .isInstanceOf(SetupException.class)
                .hasMessageNotContaining("hidden");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            db/app                     | true
            localhost,db/app           | true
            127.0.0.1.example/app      | true
            db/app?sslrootcert=ca.pem  | true
            db/app?sslmode=verify-full | false
            db/app?sslMode=prefer      | false
            localhost/app              | false
            127.0.0.1:65535,[::1]/app  | false
            """)
    void aConnectionOverANetworkIsPointedOutUntilTheUrlSaysHowToProtectIt(String place, boolean isExposed) {
        assertThat(new PostgresSettings("postgres://" + place, null, null)
                        .exposure()
                        .isPresent())
                .isEqualTo(isExposed);
    }
}
