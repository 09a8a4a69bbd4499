package dev.fuze.cypher;

import java.util.Arrays;
import org.antlr.v4.runtime.Parser;
import org.antlr.v4.runtime.atn.ATN;
import org.antlr.v4.runtime.atn.ParserATNSimulator;
import org.antlr.v4.runtime.atn.PredictionContextCache;
import org.antlr.v4.runtime.dfa.DFA;

/** What ANTLR has learnt of a grammar. It grows with every new shape of query, so now and then it starts afresh. */
final class Predictions {
    private static final long TOKENS_UNTIL_FORGETTING = 2_000_000;

    private DFA[] decisions = {};
    private PredictionContextCache contexts = new PredictionContextCache();
    private long tokensLeft;

    synchronized ParserATNSimulator interpreter(Parser parser, int tokens) {
        ATN atn = parser.getATN();
        if (tokensLeft <= 0) {
            tokensLeft = TOKENS_UNTIL_FORGETTING;
            contexts = new PredictionContextCache();
            decisions = new DFA[atn.getNumberOfDecisions()];
            Arrays.setAll(decisions, decision -> new DFA(atn.getDecisionState(decision), decision));
        }
        tokensLeft -= tokens;
        return new ParserATNSimulator(parser, atn, decisions, contexts);
    }
}
