package dev.laneway.gateway.protocol;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EndpointTest {
    @Test
    void aKilledGatewaysFileIsIgnoredEvenWhenThreadsLookAtOnce(@TempDir Path home) throws IOException {
        Files.writeString(home.resolve("gateway.endpoint"), "ws://127.0.0.1:1\nan-old-token\n");
        long found = IntStream.range(0, 20_000)
                .parallel()
                .filter(look -> Endpoint.find(home).isPresent())
                .count();
        assertThat(found).isZero();
    }
}
