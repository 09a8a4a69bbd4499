package dev.fuze.cypher;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.antlr.v4.runtime.Parser;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.tree.ParseTree;
import org.antlr.v4.runtime.tree.TerminalNode;

/** Turns ANTLR's tree into {@link Syntax}, without the rules that only pass one child on. */
record Trees(Parser parser, String text) {
    private static final Set<String> NAMES =
            Set.of("variable", "symbolicNameString", "propertyKeyName", "functionName", "procedureName", "parameter");
    private static final Set<String> WRAPPERS = Set.of(
            "statement",
            "queryWithLocalDefinitions",
            "nextStatement",
            "regularQuery",
            "union",
            "clause",
            "literal",
            "functionArgument",
            "procedureArgument");

    Syntax convert(ParseTree tree) {
        if (!(tree instanceof ParserRuleContext context)) {
            Token token = ((TerminalNode) tree).getSymbol();
            String type = Objects.toString(parser.getVocabulary().getSymbolicName(token.getType()));
            return leaf(type, token.getText(), token, token);
        }
        String rule = parser.getRuleNames()[context.getRuleIndex()];
        if (NAMES.contains(rule)) {
            return leaf(rule, name(context), context.getStart(), context.getStop());
        }
        List<Syntax> children = new ArrayList<>(context.getChildCount());
        for (ParseTree child : context.children) {
            if (child instanceof TerminalNode || child.getChildCount() > 0) {
                children.add(convert(child));
            }
        }
        if (children.isEmpty()) {
            int end = context.getStop().getStopIndex() + 1;
            return new Syntax(rule, "", text, end, end);
        }
        boolean isExpression = rule.startsWith("expression");
        boolean passesOn = children.size() == 1 && (isExpression || WRAPPERS.contains(rule));
        Syntax node = passesOn ? children.getFirst() : new Syntax(rule, children);
        node.isExpression |= isExpression;
        return node;
    }

    private String name(ParserRuleContext context) {
        var name = new StringBuilder();
        int first = context.getStart().getTokenIndex();
        for (int i = first; i <= context.getStop().getTokenIndex(); i++) {
            String part = parser.getTokenStream().get(i).getText();
            if (i > first || !part.equals("$")) {
                name.append(Quoting.readName(part));
            }
        }
        return name.toString();
    }

    private Syntax leaf(String rule, String value, Token first, Token last) {
        var leaf = new Syntax(rule, value, text, first.getStartIndex(), last.getStopIndex() + 1);
        if (first instanceof LegacyTokens.Respelt) {
            leaf.modernSpelling = rule.equals("parameter") ? "$" + last.getText() : value;
        }
        return leaf;
    }
}
