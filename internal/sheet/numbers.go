package sheet

import "github.com/parley/parley/answer"

// Numbers gives each answer the number that its question had on screen, from 1. A hidden one has 0.
func Numbers(answers []answer.Answer) []int {
	numbers := make([]int, len(answers))
	shown := 0
	for q, a := range answers {
		if a.Status != answer.Hidden {
			shown++
			numbers[q] = shown
		}
	}
	return numbers
}
