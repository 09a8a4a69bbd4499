package dev.fuze.cypher;

import java.util.List;
import java.util.function.Function;
import org.antlr.v4.runtime.BailErrorStrategy;
import org.antlr.v4.runtime.CharStream;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.Lexer;
import org.antlr.v4.runtime.ListTokenSource;
import org.antlr.v4.runtime.Parser;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.TokenStream;
import org.antlr.v4.runtime.atn.PredictionMode;
import org.antlr.v4.runtime.misc.ParseCancellationException;
import org.neo4j.cypher.internal.parser.v25.Cypher25Lexer;
import org.neo4j.cypher.internal.parser.v25.Cypher25Parser;
import org.neo4j.cypher.internal.parser.v5.Cypher5Lexer;
import org.neo4j.cypher.internal.parser.v5.Cypher5Parser;

/** Neo4j's two grammars. */
@SuppressWarnings("ImmutableEnumChecker") // Its only state is a cache.
enum Grammar {
    CYPHER_5(Cypher5Lexer::new, Cypher5Parser::new, parser -> ((Cypher5Parser) parser).statements()),
    CYPHER_25(Cypher25Lexer::new, Cypher25Parser::new, parser -> ((Cypher25Parser) parser).statements());

    private static final int LONGEST_QUOTE = 30;

    private final Predictions predictions = new Predictions();
    private final Function<CharStream, Lexer> lexers;
    private final Function<TokenStream, Parser> parsers;
    private final Function<Parser, ParserRuleContext> statements;

    Grammar(
            Function<CharStream, Lexer> lexers,
            Function<TokenStream, Parser> parsers,
            Function<Parser, ParserRuleContext> statements) {
        this.lexers = lexers;
        this.parsers = parsers;
        this.statements = statements;
    }

    Tokens lex(String text) {
        return Tokens.read(text, lexers);
    }

    /** Parses one statement. The quick SLL mode settles nearly all; only full LL may refuse. */
    Syntax parse(String text, List<Token> tokens) {
        try {
            return parse(text, tokens, PredictionMode.SLL);
        } catch (InvalidCypherException _) {
            return parse(text, tokens, PredictionMode.LL);
        }
    }

    private Syntax parse(String text, List<Token> tokens, PredictionMode mode) {
        Parser parser = parsers.apply(new CommonTokenStream(new ListTokenSource(tokens)));
        parser.removeErrorListeners();
        parser.setErrorHandler(new BailErrorStrategy());
        parser.setInterpreter(predictions.interpreter(parser, tokens.size()));
        parser.getInterpreter().setPredictionMode(mode);
        try {
            ParserRuleContext all = statements.apply(parser);
            List<ParserRuleContext> each = all.getRuleContexts(ParserRuleContext.class);
            if (each.size() > 1) {
                int second = each.get(1).getStart().getStartIndex();
                throw new InvalidCypherException("Only one statement is allowed, but a second starts", text, second);
            }
            return new Trees(parser, text).convert(each.getFirst());
        } catch (ParseCancellationException e) {
            Token token = e.getCause() instanceof RecognitionException cause
                    ? cause.getOffendingToken()
                    : parser.getCurrentToken();
            throw new InvalidCypherException("Unexpected " + describe(token), text, token.getStartIndex());
        }
    }

    /** Never quotes a string, which may be a password. */
    private static String describe(Token token) {
        String text = token.getText();
        if (token.getType() == Token.EOF) {
            return "end of the query";
        }
        if (text.startsWith("'") || text.startsWith("\"")) {
            return "string";
        }
        return "'" + (text.length() > LONGEST_QUOTE ? text.substring(0, LONGEST_QUOTE) + "..." : text) + "'";
    }
}
