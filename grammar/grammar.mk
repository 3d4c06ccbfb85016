# Generates the lexer and the parser. A source archive ships the results, and so builds without
# re2c and Bison whatever the files' dates.

GENERATED_SOURCES := $(GENERATED)/lexer.c $(GENERATED)/sql.c
GENERATED_HEADERS := $(GENERATED)/sql.h

.PHONY: generated
generated: $(GENERATED_SOURCES) $(GENERATED_HEADERS)

# $(call generator_inputs,TOOL,OUTPUT,FILES): FILES, unless OUTPUT is there and TOOL is not.
generator_inputs = $(if $(wildcard $(GENERATED)/$(2)),$(if $(shell command -v $(1)),$(3)),$(3))

# One lexer rule for each keyword, so that the automaton is the keyword table.
$(GENERATED)/lexer.c: $(call generator_inputs,re2c,lexer.c,grammar/lexer.re grammar/keywords.def)
	@mkdir -p $(@D)
	@echo "re2c $<"
	@sed -n "s/^KEYWORD(\([A-Z_]*\),.*/'\1' { token->keyword = KW_\1; goto word; }/p" \
		grammar/keywords.def > $(@D)/keywords.re
	@re2c -W -Werror --computed-gotos --no-generation-date --no-debug-info -I $(@D) -o $@ $<

$(GENERATED)/sql.c $(GENERATED)/sql.h &: $(call generator_inputs,bison,sql.c,grammar/sql.y)
	@mkdir -p $(@D)
	@echo "bison $<"
	@bison -Wall -Wno-precedence -Werror --defines=$(GENERATED)/sql.h -o $(GENERATED)/sql.c $<
