package dev.laneway.acceptance.operators;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.acceptance.rig.WithProgram;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The archive that the launcher makes, as the real JVM reports it. */
@Tag("e2e")
class StartUpCacheTest extends WithProgram {
    /** Machine code would crash every start once the cache is on a processor that lacks one of its instructions. */
    @Test
    void itHoldsTheGatewaysClassesAndNoMachineCode(@TempDir Path outside) throws Exception {
        Path log = outside.resolve("jvm.log");
        program.export("JAVA_OPTS", "-XX:TieredStopAtLevel=1 -Xlog:class+load,codecache*:file=" + log)
                .serve()
                .stop();
        assertThat(Files.readAllLines(log))
                .filteredOn(line -> line.contains("dev.laneway.gateway.Main ") || line.contains("AOT code entries"))
                .singleElement()
                .asString()
                .contains("source: shared objects file");
    }
}
