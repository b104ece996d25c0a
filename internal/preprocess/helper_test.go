package preprocess

import (
	"context"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/oclcc/oclcc/diag"
	"github.com/oclcc/oclcc/internal/target"
	"github.com/oclcc/oclcc/lexer"
)

func start(ctx context.Context, config Config, source string) *Preprocessor {
	if config.Target == nil {
		config.Target = target.New(target.CL30)
	}
	return New(ctx, config, lexer.NewNames(), diag.NewReporter(new(diag.Sources)), "k.cl", source)
}

// drain returns the spellings of p's tokens, with a space between each two.
func drain(p *Preprocessor) string {
	var spellings []string
	for buf := make([]lexer.Token, 7); ; {
		for _, token := range buf[:p.Fill(buf)] {
			if token.Kind == lexer.EOF {
				return strings.Join(spellings, " ")
			}
			spellings = append(spellings, p.text(token))
		}
	}
}

// messages returns the first line of each of p's messages.
func messages(p *Preprocessor) string {
	var lines []string
	for _, d := range p.reporter.Diagnostics() {
		lines = append(lines, d.String())
	}
	return strings.Join(lines, "\n")
}

// check compares tokens, and wants no message.
func check(t *testing.T, config Config, source, want string) *Preprocessor {
	t.Helper()
	p := start(t.Context(), config, source)
	if got := drain(p); got != want || messages(p) != "" {
		t.Errorf("%q:\n got %s\nwant %s\n%s", source, got, want, messages(p))
	}
	return p
}

// files takes names and texts in turn.
func files(namesAndTexts ...string) fstest.MapFS {
	fsys := fstest.MapFS{}
	for i := 0; i < len(namesAndTexts); i += 2 {
		fsys[namesAndTexts[i]] = &fstest.MapFile{Data: []byte(namesAndTexts[i+1])}
	}
	return fsys
}
