package dev.laneway.plugins.llm.tool;

import static java.util.function.UnaryOperator.identity;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.langchain4j.internal.JsonSchemaElementUtils;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Schemas are written with ` for ". */
class ParametersTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {`type`:`array`}                                           | {`type`:`array`,`items`:{}}
            {`type`:[`array`,`null`],`items`:true}                     | {`type`:[`array`,`null`],`items`:{}}
            {`type`:`array`,`items`:{`anyOf`:[{`type`:`array`}]}}      | {`type`:`array`,`items`:{`anyOf`:[{`type`:`array`,`items`:{}}]}}
            {`additionalProperties`:{`type`:`array`}}                  | {`additionalProperties`:{`type`:`array`,`items`:{}}}
            {`type`:`array`,`items`:[{`type`:`string`},true]}          | {`type`:`array`,`items`:{`anyOf`:[{`type`:`string`},{}]}}
            {`not`:{`required`:[`a`]}}                                 | {}
            {`oneOf`:[{`required`:[`a`]},{`required`:[`b`]}]}          | {`anyOf`:[{},{}]}
            true                                                       | {}
            `string`                                                   | {}
            {`properties`:{`a`:true,`b`:false},`required`:[`a`,`b`]}   | {`properties`:{`a`:{}},`required`:[`a`]}
            {`$ref`:`#/$defs/gone`,`description`:`d`}                  | {`description`:`d`}
            {`$ref`:`https://example.org/schema`}                      | {}
            {`$ref`:`#/properties/p`}                                  | {}
            {`type`:`String`,`required`:true,`description`:null}       | {`type`:`string`}
            {`type`:`any`,`enum`:[],`anyOf`:[],`$schema`:`x`}          | {}
            {`type`:`number`,`minimum`:0,`exclusiveMinimum`:true}      | {`type`:`number`,`minimum`:0}
            """)
    void mendsAProperty(String given, String mended) throws Exception {
        assertThat(sent("{`properties`:{`p`:" + given + "}}").at("/properties/p"))
                .isEqualTo(json(mended));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {`type`:`string`,`format`:`date`,`pattern`:`^2.*$`,`maxLength`:10,`default`:`2020-01-01`,`title`:`Day`}
            {`type`:`object`,`properties`:{`type`:{`const`:`array`},`$ref`:{}},`additionalProperties`:false}
            {`default`:{`type`:`array`,`$ref`:`#/definitions/x`},`enum`:[{`type`:`array`},null]}
            {`oneOf`:[{`type`:`integer`,`exclusiveMinimum`:0},{`not`:{`type`:`number`}}]}
            """)
    void leavesASoundPropertyAlone(String sound) throws Exception {
        assertThat(sent("{`properties`:{`p`:" + sound + "}}").at("/properties/p"))
                .isEqualTo(json(sound));
    }

    @Test
    void everyReferenceLeadsToAMendedDefinition() throws Exception {
        assertThat(sent("""
                {`properties`:{`a`:{`$ref`:`#/definitions/x`},`b`:{`$ref`:`#/$defs/x`},
                               `c[]`:{`type`:`null`},`d`:{`$ref`:`#/properties/c%5B%5D`}},
                 `definitions`:{`x`:{`type`:`array`},`unused`:{}},
                 `$defs`:{`x`:{`properties`:{`next`:{`$ref`:`#/$defs/x`}}}}}""")).isEqualTo(json("""
                {`type`:`object`,`required`:[],
                 `properties`:{`a`:{`$ref`:`#/$defs/x`},`b`:{`$ref`:`#/$defs/x_2`},
                               `c__`:{`type`:`null`},`d`:{`$ref`:`#/$defs/c_5B_5D`}},
                 `$defs`:{`x`:{`type`:`array`,`items`:{}},`x_2`:{`properties`:{`next`:{`$ref`:`#/$defs/x_2`}}},
                          `c_5B_5D`:{`type`:`null`}}}"""));
    }

    @Test
    void theBranchesOfTheRootBecomeOneObject() throws Exception {
        String schema = """
                {`not`:{`required`:[`x`]},`enum`:[{}],`required`:[`absent`],
                 `allOf`:[{`$ref`:`#/$defs/base`},{`$ref`:`#`}],
                 `oneOf`:[{`properties`:{`by`:{`const`:`id`},`id`:{}},`required`:[`by`,`id`]},
                          {`properties`:{`by`:{`const`:`name`},`$name`:{}},`required`:[`by`,`$name`]}],
                 `$defs`:{`base`:{`properties`:{`team`:{}},`required`:[`team`]}}}""";

        assertThat(sent(schema)).isEqualTo(json("""
                {`type`:`object`,`required`:[`team`,`by`],
                 `properties`:{`team`:{},`by`:{`anyOf`:[{`const`:`id`},{`const`:`name`}]},`id`:{},`_name`:{}}}"""));
        assertThat(Parameters.of(json(schema), identity()).note())
                .isEqualTo("Give one of these sets of parameters: (by, id), (by, _name).");
    }

    @Test
    void everyKeyIsOneThatAnthropicAllows() throws Exception {
        JsonNode schema = sent("{`properties`:{``:{},`a b`:{},`a@b`:{},`a.b`:{},`名前`:{},`" + "k".repeat(70)
                + "`:{}},`required`:[`a@b`]}");

        assertThat(schema.path("properties").propertyStream())
                .hasSize(6)
                .allSatisfy(property -> assertThat(property.getKey()).matches("[a-zA-Z0-9_.-]{1,64}"));
        assertThat(schema.path("required")).isEqualTo(json("[`a_b_2`]"));
    }

    @Test
    void aSchemaThatWouldTakeForeverIsRefused() {
        String doubling = IntStream.range(0, 20)
                .mapToObj(n -> "`d%d`:{`allOf`:[%s]}"
                        .formatted(
                                n,
                                (",{`$ref`:`#/$defs/d" + (n + 1) + "`}")
                                        .repeat(5)
                                        .substring(1)))
                .collect(Collectors.joining(",", "{`$ref`:`#/$defs/d0`,`$defs`:{", "}}"));
        String deep = "{`properties`:{`p`:".repeat(200) + "{}" + "}}".repeat(200);

        assertThatThrownBy(() -> sent(doubling)).isInstanceOf(UnusableTool.class);
        assertThatThrownBy(() -> sent(deep)).isInstanceOf(UnusableTool.class);
    }

    /** As LangChain4j puts it into a request. */
    private static JsonNode sent(String schema) throws Exception {
        Parameters parameters = Parameters.of(json(schema), identity());
        return new ObjectMapper().valueToTree(JsonSchemaElementUtils.toMap(parameters.schema()));
    }

    private static JsonNode json(String text) throws Exception {
        return new ObjectMapper().readTree(text.replace('`', '"'));
    }
}
