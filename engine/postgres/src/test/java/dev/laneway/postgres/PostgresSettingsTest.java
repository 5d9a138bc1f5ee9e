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
                "postgres://db/a/b?password=hidden"
            })
    void anotherUrlIsRefusedWithoutBeingRepeated(String written) {
        assertThatThrownBy(() -> new PostgresSettings(written, null, null))
                .isInstanceOf(SetupException.class)
                .hasMessageNotContaining("hidden");
    }
}
