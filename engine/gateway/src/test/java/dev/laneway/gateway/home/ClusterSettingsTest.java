package dev.laneway.gateway.home;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.typesafe.config.ConfigFactory;
import dev.laneway.sdk.SetupException;
import java.util.Optional;
import java.util.OptionalInt;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ClusterSettingsTest {
    @Test
    void aHostIsEnough() {
        assertThat(read("store.url = db, cluster.host = \" [fd00::5] \""))
                .contains(new ClusterSettings("fd00::5", 17_355, OptionalInt.empty()));
        assertThat(read("store.url = db")).isEmpty();
    }

    @Test
    void thereMayBe256Shards() {
        assertThat(read("store.url = db, cluster { host = a, shards = 256 }"))
                .contains(new ClusterSettings("a", 17_355, OptionalInt.of(256)));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            cluster.host = a                                     | cluster needs store.url
            store.url = db, cluster.port = 1                     | cluster needs a host
            store.url = db, cluster.host = "10.0.0.5:17355"      | The port goes in cluster.port
            store.url = db, cluster { host = a, port = 70000 }   | cluster.port
            store.url = db, cluster { host = a, shards = 0 }     | cluster.shards
            store.url = db, cluster { host = a, shards = 257 }   | cluster.shards
            """)
    void aFaultNamesItsKey(String config, String message) {
        assertThatThrownBy(() -> read(config))
                .isInstanceOf(SetupException.class)
                .hasMessageContaining(message);
    }

    private static Optional<ClusterSettings> read(String config) {
        return ClusterSettings.from(ConfigFactory.parseString(config));
    }
}
