package dev.laneway.gateway.terminal;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DownloadsTest {
    @ParameterizedTest
    @CsvSource({
        "plan.pdf, plan.pdf",
        "../../.ssh/config, _.._.._.ssh_config",
        "'..', _..",
        "'', _",
        "-rf, _-rf",
        "C:\\a b$(x).txt, C_a_b_x_.txt",
        "NUL.txt, _NUL.txt",
        "a\u202Etxt.exe, a_txt.exe"
    })
    void aNameIsOnePlainFile(String sent, String saved) {
        assertThat(Downloads.safeName(sent)).isEqualTo(saved);
    }

    @Test
    void aLongNameKeepsItsEnd() {
        assertThat(Downloads.safeName("x".repeat(250) + ".pdf")).hasSize(60).endsWith(".pdf");
    }
}
