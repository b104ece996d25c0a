package parser_test

import (
	"strings"
	"testing"

	"github.com/oclcc/oclcc"
	"github.com/oclcc/oclcc/internal/expect"
)

func TestFiles(t *testing.T) { expect.Files(t, "testdata/*.cl") }

// A file that ends early gives one message, wherever it is cut.
func TestEveryPrefixGivesOneError(t *testing.T) {
	tokens := strings.Fields(`kernel void k ( global int * p ) { struct S { int a [ 2 ] ; } s = { . a = { 1 } } ;
		for ( int i = 0 ; i < 2 ; i ++ ) if ( p ) * p = ( { 1 ; } ) ? ( int2 ) ( 1 , 2 ) . x : s . a [ i ] ;
		else switch ( i ) { case 1 : ^ { } ( ) ; } }`)
	for n := 1; n < len(tokens); n++ {
		source := strings.Join(tokens[:n], " ")
		_, err := oclcc.Compile(t.Context(), []byte(source), oclcc.Options{NoWarnings: true})
		if err == nil || strings.Count(err.Error(), "error: ") != 1 {
			t.Errorf("%s\ngives %v", source, err)
		}
	}
}
