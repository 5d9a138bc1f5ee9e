package dev.laneway.plugins.llm;

import static dev.laneway.plugins.llm.Rig.says;
import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.plugins.llm.fake.Protocol;
import dev.laneway.plugins.llm.fake.Service;
import dev.laneway.testkit.FakeTurn;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Events that real servers send although the dialect's maker does not. JSON is written here with single quotes. */
class OddEventsTest {
    @RegisterExtension
    final Rig rig = new Rig().set("maxRetries", 0);

    @ParameterizedTest
    @ValueSource(strings = {"'index':0,", ""})
    void callsAreToldApartByTheirIdsWhenTheirIndexesDoNot(String index) throws Exception {
        rig.script(
                exchange -> {
                    for (String task : List.of("a", "b")) {
                        exchange.raw(delta("'tool_calls':[{" + index + "'id':'call_" + task
                                        + "','function':{'name':'subagent','arguments':'{\\'task\\':'}}]"))
                                .raw(delta("'tool_calls':[{" + index + "'function':{'arguments':'\\'" + task
                                        + "\\',\\'wait\\':true}'}}]"));
                    }
                    exchange.callTools();
                },
                says("Done."));

        rig.ask("go");

        assertThat(rig.lastRequest().transcript()).endsWith("tool: Done: a", "tool: Done: b");
    }

    @ParameterizedTest
    @ValueSource(strings = {"'id':'call_a',", "'id':'',", "'id':null,", ""})
    void aCallIsOneWhetherItsIdIsRepeatedOrMissing(String id) throws Exception {
        rig.script(
                exchange -> exchange.raw(delta("'tool_calls':[{'index':0," + id
                                + "'function':{'name':'subagent','arguments':'{\\'task\\':'}}]"))
                        .raw(delta("'tool_calls':[{'index':0," + id
                                + "'function':{'name':'','arguments':'\\'a\\',\\'wait\\':true}'}}]"))
                        .callTools(),
                says("Done."));

        rig.ask("go");

        assertThat(rig.lastRequest().transcript()).hasSize(3).endsWith("tool: Done: a");
    }

    @Test
    void ofContentInPartsOnlyTheTextShows() throws Exception {
        rig.script(exchange -> exchange.raw(
                        delta("'content':[{'type':'thinking','thinking':[{'type':'text','text':'private'}]}]"))
                .raw(
                        delta(
                                "'content':[{'type':'reference','reference_ids':[1],'text':'private'},{'type':'text','text':'Hi'}]"))
                .finish());

        assertThat(rig.ask("hello")).isEqualTo("Hi");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'id':'1','choices':[{'delta':{},'finish_reason':'error'}],'error':{'code':'server_error','message':'Lost'}}",
                "{'id':'1','choices':[{'delta':{},'finish_reason':'stop'}],'error':{'code':502,'message':'Lost'}}",
                "{'id':'1','choices':[],'error':'Lost'}",
                "{'id':'1','choices':[{'delta':{},'error':{'message':'Lost'}}]}",
                "{'id':'1','choices':[{'delta':{},'finish_reason':'error'}]}",
                "{'id':'1','choices':[{'delta':{},'finish_reason':'insufficient_system_resource'}]}",
                "{'object':'error','message':'Lost','type':'InternalServerError','code':500}"
            })
    void halfAnAnswerNeverPassesAsWholeWhateverTheShapeOfTheError(String error) throws Exception {
        FakeTurn turn = rig.script(exchange -> exchange.stream("Half an")
                        .raw(data(error) + "data: [DONE]\n\n")
                        .endEarly())
                .start("hello");

        assertThat(Rig.outageOf(turn)).contains(error.contains("Lost") ? "Lost" : "model server");
        assertThat(turn.draft()).isEmpty();
    }

    @Test
    void openRoutersLateErrorIsRetried() throws Exception {
        rig.set("maxRetries", 1).model.actAs(Service.OPENROUTER);
        rig.script(exchange -> exchange.stream("Half an").failInStream("Provider disconnected"), says("Whole."));

        assertThat(rig.ask("hello")).isEqualTo("Whole.");
    }

    @Test
    void anErrorThatIsNullIsNone() throws Exception {
        rig.script(exchange -> exchange.raw(
                        data("{'error':null,'choices':[{'delta':{'content':'Hi','tool_calls':null}}]}"))
                .finish());

        assertThat(rig.ask("hello")).isEqualTo("Hi");
    }

    @Test
    void eventsMayEndTheirLinesAsWindowsDoesAndLeaveOutTheSpace() throws Exception {
        rig.script(exchange -> exchange.raw(
                        delta("'content':'Hi'").replace("data: ", "data:").replace("\n", "\r\n"))
                .finish());

        assertThat(rig.ask("hello")).isEqualTo("Hi");
    }

    @Test
    void aRefusalInItsOwnFieldReachesTheSender() throws Exception {
        FakeTurn turn = rig.script(exchange -> exchange.raw(delta("'refusal':'I cannot help with that.'"))
                        .finish())
                .start("hello");

        assertThat(Rig.failureOf(turn)).contains("I cannot help with that");
    }

    @Test
    void responsesErrorEventIsAFailure() throws Exception {
        rig.use(Protocol.RESPONSES)
                .script(exchange -> exchange.stream("Half an")
                        .raw("event: error\n"
                                + data("{'type':'error','code':'server_error','message':'Lost','param':null}"))
                        .endEarly());

        assertThat(Rig.outageOf(rig.start("hello"))).contains("Lost");
    }

    @ParameterizedTest
    @EnumSource(names = {"RESPONSES", "ANTHROPIC"})
    void anEventOfANewTypeIsPassedOver(Protocol protocol) throws Exception {
        rig.use(protocol)
                .script(exchange -> exchange.raw("event: novelty\n" + data("{'type':'novelty','delta':'x'}"))
                        .answer("Hi"));

        assertThat(rig.ask("hello")).isEqualTo("Hi");
    }

    private static String delta(String fields) {
        return data("{'choices':[{'index':0,'delta':{" + fields + "}}]}");
    }

    private static String data(String json) {
        return "data: " + json.replace('\'', '"') + "\n\n";
    }
}
