"""The camera's open questions, on one page. Other screens include `question.html` to show one."""
