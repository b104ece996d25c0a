package preprocess

import (
	"fmt"
	"runtime"
	"runtime/debug"
	"slices"

	"github.com/oclcc/oclcc/diag"
	"github.com/oclcc/oclcc/lexer"
)

const (
	// A source is large once it has so many bytes and tokens from macros. Below that, waking a core takes longer than it saves.
	largeSource = 96 << 10
	// A large source has so many batches on their way, each long enough that handing it over costs little.
	batchesAhead, batchLength = 4, 8192
)

// Stream gives a Preprocessor's tokens in batches. Once the source proves large, the Preprocessor works ahead on a
// goroutine of its own. Its messages then travel between the batches, so they reach the reporter as they would without.
type Stream struct {
	p *Preprocessor
	// near is where p puts its tokens.
	near [256]lexer.Token

	// The channels are nil until the goroutine starts. It closes made when it ends, and ends early once stop is closed.
	made  chan batch
	spare chan []lexer.Token
	stop  chan struct{}
	// lent is the buffer that the reader has, and end the place of its last token.
	lent []lexer.Token
	end  diag.Pos
	// fault is the goroutine's panic.
	fault any
}

// batch has either tokens or messages.
type batch struct {
	tokens  []lexer.Token
	reports []report
}

// Stream starts to read the tokens of p. Nothing else may use p until the Stream is closed.
func (p *Preprocessor) Stream() *Stream { return &Stream{p: p} }

// Next gives the tokens that [Preprocessor.Fill] would. They are valid until the next call.
func (s *Stream) Next() []lexer.Token {
	if s.made == nil {
		if s.p.files.bytesEntered+s.p.allTokens < largeSource {
			return s.near[:s.p.Fill(s.near[:])]
		}
		s.start()
	}
	if s.lent != nil {
		s.spare <- s.lent
		s.lent = nil
	}
	for {
		yieldWhileEmpty(s.made)
		b, open := <-s.made
		if !open || !s.p.report(b.reports) {
			break
		}
		if b.tokens != nil {
			s.lent, s.end = b.tokens, b.tokens[len(b.tokens)-1].Pos
			return b.tokens
		}
	}
	return []lexer.Token{{Kind: lexer.EOF, Flags: lexer.LineStart, Pos: s.end}}
}

func (s *Stream) start() {
	s.made, s.spare, s.stop = make(chan batch, batchesAhead), make(chan []lexer.Token, batchesAhead), make(chan struct{})
	for range batchesAhead {
		s.spare <- make([]lexer.Token, batchLength)
	}
	s.p.deliver = func(reports []report) bool { return s.send(batch{reports: slices.Clone(reports)}) }
	go s.workAhead()
}

func (s *Stream) workAhead() {
	defer close(s.made)
	debug.SetPanicOnFault(true)
	defer func() {
		if s.fault = recover(); s.fault != nil && !IsCutShort(s.fault) {
			s.fault = fmt.Errorf("%v\n%s", s.fault, debug.Stack())
		}
	}()
	for {
		yieldWhileEmpty(s.spare)
		select {
		case <-s.stop:
			return
		case buf := <-s.spare:
			if buf, isLast := s.fill(buf[:0]); !s.send(batch{tokens: buf}) || isLast {
				return
			}
		}
	}
}

// yieldWhileEmpty waits a little while without letting the core sleep, since waking it takes as long as a batch does.
func yieldWhileEmpty[T any](c chan T) {
	for range 1000 {
		if len(c) > 0 {
			return
		}
		runtime.Gosched()
	}
}

// fill appends tokens to buf until it is full, the reader is waiting, or a message must follow them. The reader's core
// has buf in its cache, and gives it up far sooner for a copy than for one token after another.
func (s *Stream) fill(buf []lexer.Token) (_ []lexer.Token, isLast bool) {
	for {
		tokens := s.near[:s.p.Fill(s.near[:])]
		buf, isLast = append(buf, tokens...), tokens[len(tokens)-1].Kind == lexer.EOF
		isAwaited := len(s.spare) == batchesAhead-1
		if isLast || isAwaited || len(s.p.held) > 0 || len(buf)+len(s.near) > cap(buf) {
			return buf, isLast
		}
	}
}

// send passes on a batch that is not empty, and reports whether the reader wants more.
func (s *Stream) send(b batch) bool {
	if len(b.tokens)+len(b.reports) == 0 {
		select {
		case <-s.stop:
			return false
		default:
			return true
		}
	}
	select {
	case s.made <- b:
		return true
	case <-s.stop:
		return false
	}
}

// Close waits for the goroutine to end, if there is one. If that has panicked, Close does.
func (s *Stream) Close() {
	if s.made == nil {
		return
	}
	close(s.stop)
	for range s.made {
	}
	if s.p.deliver = s.p.report; s.fault != nil {
		panic(s.fault)
	}
}
