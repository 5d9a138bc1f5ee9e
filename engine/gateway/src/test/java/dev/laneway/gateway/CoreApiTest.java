package dev.laneway.gateway;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.Dependency;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import org.junit.jupiter.api.Test;

class CoreApiTest {
    @Test
    void theGatewayUsesOnlyWhatAnEmbeddingProgramMay() {
        List<Dependency> onCore = new ClassFileImporter()
                .withImportOption(new ImportOption.DoNotIncludeTests()).importPackages("dev.laneway.gateway").stream()
                        .flatMap(type -> type.getDirectDependenciesFromSelf().stream())
                        .filter(use -> use.getTargetClass().getName().startsWith("dev.laneway.core."))
                        .toList();

        assertThat(onCore)
                .isNotEmpty()
                .noneMatch(use -> use.getTargetClass().getName().startsWith("dev.laneway.core.internal."));
    }
}
